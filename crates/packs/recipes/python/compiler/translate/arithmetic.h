// Operators on numbers. A result that does not fit a word, and anything that raises, fails a guard.

#pragma once

// The same operator, as it is outside an augmented assignment.
static int plain_operator(int operator) { return operator >= NB_INPLACE_ADD ? operator - NB_INPLACE_ADD : operator; }

// Each of these works out `RESULT` from `LEFT` and `RIGHT`, and gives a bound on its bits.

static int add_integers(bool subtracts, int bits) {
    emit(GET(LEFT), GET(RIGHT), subtracts ? I64_SUB : I64_ADD, SET(RESULT));
    if (bits < WHOLE_WORD - 1) return bits + 1;
    // It has overflowed if it moved the wrong way.
    emit(GET(RESULT), GET(LEFT), subtracts ? I64_GT : I64_LT, GET(RIGHT), I64(0), I64_LT, I32_NE);
    miss_if();
    return WHOLE_WORD;
}

static int multiply_integers(int left_bits, int right_bits) {
    int64_t constant;
    if (left_bits + right_bits < WHOLE_WORD) {
    } else if (is_constant_integer(from_top(0), &constant)) {
        limit_bits(LEFT, left_bits, WHOLE_WORD - 1 - right_bits);
    } else if (is_constant_integer(from_top(1), &constant)) {
        limit_bits(RIGHT, right_bits, WHOLE_WORD - 1 - left_bits);
    } else {
        emit(GET(LEFT), CONVERT, GET(RIGHT), CONVERT, F64_MUL);
        limit_size(0x1.ffffp62);
    }
    emit(GET(LEFT), GET(RIGHT), I64_MUL, SET(RESULT));
    return Py_MIN(left_bits + right_bits, WHOLE_WORD - 1);
}

// For a positive divisor. WebAssembly rounds towards zero, and Python down.
static int divide_integers(bool gives_remainder, int left_bits, int right_bits) {
    int64_t divisor;
    bool is_constant = is_constant_integer(from_top(0), &divisor) && divisor > 0;
    if (!is_constant) {
        emit(GET(RIGHT), I64(0), I64_LE);
        miss_if();
    }
    if (is_constant && (divisor & (divisor - 1)) == 0) {
        if (gives_remainder) emit(GET(LEFT), I64(divisor - 1), I64_AND);
        else emit(GET(LEFT), I64(__builtin_ctzll(divisor)), I64_SHR);
    } else if (gives_remainder) {
        emit(GET(LEFT), GET(RIGHT), I64_REM, TEE(RESULT), GET(RESULT), I64(63), I64_SHR, GET(RIGHT), I64_AND, I64_ADD);
    } else {
        emit(GET(LEFT), GET(RIGHT), I64_DIV, TEE(RESULT));
        emit(GET(LEFT), GET(RESULT), GET(RIGHT), I64_MUL, I64_SUB, I64(63), I64_SHR, I64_ADD);
    }
    emit(SET(RESULT));
    return gives_remainder ? right_bits : left_bits;
}

static int shift_integer(bool goes_left, int left_bits) {
    int64_t distance = WHOLE_WORD;
    if (!is_constant_integer(from_top(0), &distance) || (uint64_t)distance >= WHOLE_WORD) {
        distance = WHOLE_WORD;
        emit(GET(RIGHT), I64(WHOLE_WORD), I64_GE_U);
        miss_if();
    }
    emit(GET(LEFT), GET(RIGHT), goes_left ? I64_SHL : I64_SHR, SET(RESULT));
    if (!goes_left) return left_bits;
    if (left_bits + distance >= WHOLE_WORD) {
        emit(GET(RESULT), GET(RIGHT), I64_SHR, GET(LEFT), I64_NE);
        miss_if();
    }
    return left_bits + distance;
}

static int combine_bits(Op operation, int bits) {
    emit(GET(LEFT), GET(RIGHT), operation, SET(RESULT));
    return bits + 1;
}

static int raise_integer(void) {
    emit(GET(LEFT), GET(RIGHT), HELPER(integer_power, "ll>l"), TEE(RESULT), I64(NO_WORD), I64_EQ);
    miss_if();
    return WHOLE_WORD - 1;
}

static bool operate_on_integers(int operator) {
    bool is_bitwise = operator == NB_AND || operator == NB_OR || operator == NB_XOR;
    // Two bools would give a bool.
    if (is_bitwise && (operand_kinds(0) & operand_kinds(1) & BOOL)) return false;
    if (operator == NB_MATRIX_MULTIPLY || (result_kinds() & BIG_INT)) return false;
    int left, right, bits;
    read_integers(&left, &right);
    switch (operator) {
    case NB_ADD: case NB_SUBTRACT: bits = add_integers(operator == NB_SUBTRACT, Py_MAX(left, right)); break;
    case NB_MULTIPLY: bits = multiply_integers(left, right); break;
    case NB_FLOOR_DIVIDE: case NB_REMAINDER: bits = divide_integers(operator == NB_REMAINDER, left, right); break;
    case NB_LSHIFT: case NB_RSHIFT: bits = shift_integer(operator == NB_LSHIFT, left); break;
    case NB_AND: bits = combine_bits(I64_AND, Py_MAX(left, right)); break;
    case NB_OR: bits = combine_bits(I64_OR, Py_MAX(left, right)); break;
    case NB_XOR: bits = combine_bits(I64_XOR, Py_MAX(left, right)); break;
    default: bits = raise_integer();
    }
    emit(GET(RESULT));
    pop(2);
    push_integer(bits);
    return true;
}

// Takes a double that is an int if both operands were. That happens where a table of ints begins as infinities.
static void push_either(void) {
    emit(SET(RESULT_REAL), GET(LEFT_FLAG), GET(RIGHT_FLAG), I32_AND, TEE(LEFT_FLAG));
    emit(GET(RESULT_REAL), F64_ABS, F64(1LL << EXACT_BITS), F64_GE, I32_AND);
    miss_if();
    // An int has no negative zero.
    emit(GET(RESULT_REAL), F64(0), F64_ADD, GET(RESULT_REAL), GET(LEFT_FLAG), SELECT, GET(LEFT_FLAG));
    pop(2);
    push((Value){AS_EITHER, COMPUTED});
}

static Op real_operation(int operator) {
    switch (operator) {
    case NB_ADD: return F64_ADD;
    case NB_SUBTRACT: return F64_SUB;
    case NB_MULTIPLY: return F64_MUL;
    default: return F64_DIV;
    }
}

static bool operate_on_numbers(int operator) {
    bool has_float = operand_kinds(0) == FLOAT || operand_kinds(1) == FLOAT;
    bool is_ring = operator == NB_ADD || operator == NB_SUBTRACT || operator == NB_MULTIPLY;
    if (!is_ring && operator != NB_TRUE_DIVIDE && !(operator == NB_POWER && has_float)) return false;
    read_numbers(has_float ? WHOLE_WORD : EXACT_BITS);
    if (operator == NB_TRUE_DIVIDE) {
        emit(GET(RIGHT_REAL), F64(0), F64_EQ);
        miss_if();
    }
    emit(GET(LEFT_REAL), GET(RIGHT_REAL));
    if (operator == NB_POWER) {
        emit(HELPER(real_power, "dd>d"), TEE(RESULT_REAL));
        limit_size(INFINITY);
        emit(GET(RESULT_REAL));
    } else {
        emit(real_operation(operator));
    }
    if (is_ring && !has_float) {
        push_either();
    } else {
        pop(2);
        push_real();
    }
    return true;
}

static bool append_string(int argument) {
    begin_escape();
    emit(I32(argument), GET(FRAME), I32(local_offset(current()[1].argument)), I32_ADD, HELPER(escape_append, "iii>i"));
    end_escape();
    note_results(NULL);
    return true;
}

static bool translate_binary(int argument) {
    Kinds both = operand_kinds(0) | operand_kinds(1);
    int operator = plain_operator(argument);
    if (!current()->is_generic && is_number(both)) {
        bool stays_integer = is_integer(both) && operator != NB_TRUE_DIVIDE;
        if (stays_integer ? operate_on_integers(operator) : operate_on_numbers(operator)) return true;
    }
    bool may_append = operator == NB_ADD && (both & STRINGS) && current()[1].opcode == STORE_FAST;
    return may_append ? append_string(argument) : escape(escape_binary, argument);
}

// The one word that has no negative is refused.
static int read_negatable_integer(int position, Kinds kinds) {
    int bits = read_integer(position, kinds, LEFT);
    if (bits == WHOLE_WORD) {
        emit(GET(LEFT), I64(NO_WORD), I64_EQ);
        miss_if();
    }
    return Py_MIN(bits, WHOLE_WORD - 1);
}

static bool translate_negative(int unused) {
    Kinds kinds = current()->is_generic ? OTHER : operand_kinds(0);
    if (is_integer(kinds)) {
        int bits = read_negatable_integer(from_top(0), kinds);
        emit(I64(0), GET(LEFT), I64_SUB);
        pop(1);
        push_integer(bits);
    } else if (kinds == FLOAT) {
        read_float(from_top(0), LEFT_REAL);
        emit(GET(LEFT_REAL), F64_NEG);
        pop(1);
        push_real();
    } else {
        escape(escape_negative, 0);
    }
    return true;
}

static bool translate_invert(int unused) {
    if (current()->is_generic || !is_only(operand_kinds(0), INTS)) return false;
    int bits = read_integer(from_top(0), operand_kinds(0), LEFT);
    emit(GET(LEFT), I64(-1), I64_XOR);
    pop(1);
    push_integer(bits + 1);
    return true;
}
