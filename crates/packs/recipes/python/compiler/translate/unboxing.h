// Reads operands as numbers, into locals. Each read guards that the operand is of the kinds that it is given.

#pragma once

// A double holds every int below 2 to this power.
#define EXACT_BITS 53

static bool is_integer(Kinds kinds) { return is_only(kinds, INTS | BOOL); }
static bool is_number(Kinds kinds) { return is_only(kinds, NUMBERS | BOOL); }

static bool is_constant_integer(int position, int64_t *number) {
    const Value *value = &now.stack[position];
    return value->source == CONSTANT && value->constant != NULL && (*number = word_of_int(value->constant)) != NO_WORD;
}

static int bits_of(int64_t number) { return WHOLE_WORD - __builtin_clzll(llabs(number) | 1); }

// Guards that an integer's size is below 2^most_bits, unless it is known to be.
static void limit_bits(int local, int bits, int most_bits) {
    if (bits <= most_bits) return;
    int64_t most = (1LL << most_bits) - 1;
    emit(GET(local), I64(most), I64_ADD, I64(2 * most), I64_GT_U);
    miss_if();
}

// Guards that the size of the double on WebAssembly's stack is below this, which a NaN's is not.
static void limit_size(double limit) {
    emit(F64_ABS, F64(limit), F64_LT);
    miss_unless();
}

// Takes an object, and gives a bound on its bits.
static int unbox_integer(Kinds kinds, int into) {
    if (kinds & (ONE_WORD | BOOL)) {
        emit(HELPER(kinds & BOOL ? word_of_int_or_bool : word_of_int, "i>l"), TEE(into), I64(NO_WORD), I64_EQ);
        miss_if();
        return WHOLE_WORD - 1;
    }
    // The type and the tag are neighbours, so one comparison covers both. What is left is the tag.
    int digits = kinds & TWO_DIGITS ? 2 : 1, first_digit = offsetof(PyLongObject, long_value.ob_digit);
    emit(TEE(POINTER), LOAD_I64(offsetof(PyObject, ob_type)), I64((uintptr_t)&PyLong_Type), I64_XOR, I64(32), I64_ROTL);
    emit(TEE(HEADER), I64((digits + 1) << NON_SIZE_BITS), I64_GE_U);
    miss_if();
    emit(GET(POINTER), LOAD_DIGIT(first_digit));
    if (digits == 2) {
        emit(GET(POINTER), LOAD_DIGIT(first_digit + sizeof(digit)), I64(PyLong_SHIFT), I64_SHL, I64(0));
        emit(GET(HEADER), I64(2 << NON_SIZE_BITS), I64_GE, SELECT, I64_OR);
    }
    emit(I64(1), GET(HEADER), I64(SIGN_MASK), I64_AND, I64_SUB, I64_MUL, SET(into));
    return digits * PyLong_SHIFT;
}

// Gives a bound on its bits.
static int read_integer(int position, Kinds kinds, int into) {
    const Value *value = &now.stack[position];
    int64_t constant;
    if (is_constant_integer(position, &constant)) {
        emit(I64(constant), SET(into));
        return bits_of(constant);
    } else if (value->form == AS_OBJECT) {
        get_object(position);
        return unbox_integer(kinds, into);
    } else if (value->form == AS_INTEGER) {
        emit(GET(INTEGER_AT(position)), SET(into));
        return value->bits;
    } else if (value->form == AS_EITHER) {
        emit(GET(FLAG_AT(position)));
        miss_unless();
        emit(GET(REAL_AT(position)), TRUNCATE, SET(into));
        return EXACT_BITS;
    } else if (value->form == AS_TRUTH && (kinds & BOOL)) {
        emit(GET(FLAG_AT(position)), EXTEND, SET(into));
    } else {
        miss_always();
    }
    return 1;
}

// For an operand that must be a float.
static void read_float(int position, int into) {
    const Value *value = &now.stack[position];
    if (value->form == AS_EITHER) {
        emit(GET(FLAG_AT(position)));
        miss_if();
    } else {
        expect_type(position, &PyFloat_Type);
    }
    if (uses_real(value)) {
        emit(GET(REAL_AT(position)));
    } else if (value->source == CONSTANT && value->type == &PyFloat_Type) {
        emit(F64(PyFloat_AS_DOUBLE(value->constant)));
    } else {
        get_object(position);
        emit(LOAD_F64(offsetof(PyFloatObject, ob_fval)));
    }
    emit(SET(into));
}

// `most_bits` bounds an int. Arithmetic with a float rounds any, but comparing needs its exact value.
static void convert_integer(int position, Kinds kinds, int into, int most_bits) {
    limit_bits(RESULT, read_integer(position, kinds, RESULT), most_bits);
    emit(GET(RESULT), CONVERT, SET(into));
}

// Reads any number as a double, and sets `flag` if it is an int.
static void read_number(int position, Kinds kinds, int into, int flag, int most_bits) {
    const Value *value = &now.stack[position];
    if (kinds == FLOAT || (!is_integer(kinds) && value->type == &PyFloat_Type)) {
        read_float(position, into);
        emit(I32(false), SET(flag));
    } else if (is_integer(kinds) || value->type != NULL) {
        convert_integer(position, kinds, into, most_bits);
        emit(I32(true), SET(flag));
    } else if (value->form == AS_EITHER) {
        emit(GET(REAL_AT(position)), SET(into), GET(FLAG_AT(position)), SET(flag));
    } else {
        get_object(position);
        emit(FETCH(offsetof(PyObject, ob_type)), I32(&PyFloat_Type), I32_NE, TEE(flag), IF(TYPE_NONE));
        convert_integer(position, kinds, into, most_bits);
        emit(ELSE);
        get_object(position);
        emit(LOAD_F64(offsetof(PyFloatObject, ob_fval)), SET(into), END);
    }
}

// Each of these reads the two values on top of the stack.

static void read_integers(int *left_bits, int *right_bits) {
    *left_bits = read_integer(from_top(1), operand_kinds(1), LEFT);
    *right_bits = read_integer(from_top(0), operand_kinds(0), RIGHT);
}

static void read_numbers(int most_bits) {
    read_number(from_top(1), operand_kinds(1), LEFT_REAL, LEFT_FLAG, most_bits);
    read_number(from_top(0), operand_kinds(0), RIGHT_REAL, RIGHT_FLAG, most_bits);
}
