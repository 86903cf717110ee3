// Comparisons and truth.

#pragma once

static Op integer_comparison(int comparison) {
    return (Op[]){I64_LT, I64_LE, I64_EQ, I64_NE, I64_GT, I64_GE}[comparison];
}

static Op real_comparison(int comparison) { return (Op[]){F64_LT, F64_LE, F64_EQ, F64_NE, F64_GT, F64_GE}[comparison]; }

// Whether a string is in CPython's table of single characters.
static void get_is_character(int position) {
    if (now.stack[position].is_character) return emit(I32(true));
    get_object(position);
    emit(I32(CHARACTERS), I32_SUB, I32(sizeof CHARACTERS), I32_LT_U);
}

static void get_both_objects(void) {
    get_object(from_top(1));
    get_object(from_top(0));
}

// Two entries of that table are in the order of their characters.
static void compare_characters(int comparison) {
    get_object(from_top(1));
    emit(EXTEND);
    get_object(from_top(0));
    emit(EXTEND, integer_comparison(comparison));
}

static void compare_strings(int comparison) {
    if (now.stack[from_top(1)].is_character && now.stack[from_top(0)].is_character)
        return compare_characters(comparison);
    get_is_character(from_top(1));
    get_is_character(from_top(0));
    emit(I32_AND, IF(TYPE_I32));
    compare_characters(comparison);
    emit(ELSE);
    expect_type(from_top(1), &PyUnicode_Type);
    expect_type(from_top(0), &PyUnicode_Type);
    get_both_objects();
    emit(I32(comparison), HELPER(strings_compare, "iii>i"), END);
}

static bool translate_compare(int argument) {
    Kinds both = current()->is_generic ? OTHER : operand_kinds(0) | operand_kinds(1);
    int comparison = COMPARISON(argument), left_bits, right_bits;
    if (is_integer(both)) {
        read_integers(&left_bits, &right_bits);
        emit(GET(LEFT), GET(RIGHT), integer_comparison(comparison));
    } else if (is_number(both)) {
        read_numbers(EXACT_BITS);
        emit(GET(LEFT_REAL), GET(RIGHT_REAL), real_comparison(comparison));
    } else if (is_only(both, STRINGS)) {
        compare_strings(comparison);
    } else {
        return escape_giving(COMPARES_TO_BOOL(argument) ? &PyBool_Type : NULL, escape_compare, argument);
    }
    pop(2);
    push_truth();
    return true;
}

static bool translate_is(int is_inverted) {
    require_object(from_top(1));
    require_object(from_top(0));
    get_both_objects();
    emit(is_inverted ? I32_NE : I32_EQ);
    pop(2);
    push_truth();
    return true;
}

// Where objects of these kinds have their length, or 0.
static int length_offset(Kinds kinds) {
    if (is_only(kinds, STRINGS)) return offsetof(PyASCIIObject, length);
    if (kinds == DICT || kinds == DEFAULT_DICT) return offsetof(PyDictObject, ma_used);
    if (kinds == SET) return offsetof(PySetObject, used);
    bool is_sequence = kinds == LIST || kinds == TUPLE || kinds == DEQUE || kinds == BYTES || kinds == BYTE_ARRAY;
    return is_sequence ? offsetof(PyVarObject, ob_size) : 0;
}

static void get_length(int position, Kinds kinds) {
    expect_type(position, type_of_kinds(kinds));
    get_object(position);
    emit(LOAD(length_offset(kinds)));
}

// For a value that is known to be a bool.
static void get_truth(int position) {
    if (now.stack[position].form == AS_TRUTH) return emit(GET(FLAG_AT(position)));
    get_object(position);
    emit(I32(Py_True), I32_EQ);
}

static void get_is_none(int position) {
    if (now.stack[position].form != AS_OBJECT) return emit(I32(false));
    get_object(position);
    emit(I32(Py_None), I32_EQ);
}

static bool translate_to_bool(int unused) {
    int position = from_top(0);
    const Value *value = &now.stack[position];
    Kinds kinds = operand_kinds(0);
    if (value->type == &PyBool_Type) return true;
    if (value->form == AS_INTEGER) {
        emit(GET(INTEGER_AT(position)), I64(0), I64_NE);
    } else if (uses_real(value)) {
        emit(GET(REAL_AT(position)), F64(0), F64_NE);
    } else if (current()->is_generic) {
        return escape_giving(&PyBool_Type, escape_to_bool, 0);
    } else if (kinds == BOOL) {
        expect_type(position, &PyBool_Type);
        get_truth(position);
    } else if (is_only(kinds, ONE_DIGIT | TWO_DIGITS | NEGATIVE)) {
        read_integer(position, kinds, LEFT);
        emit(GET(LEFT), I64(0), I64_NE);
    } else if (length_offset(kinds) != 0) {
        get_length(position, kinds);
        emit(I32(0), I32_NE);
    } else {
        get_object(position);
        emit(HELPER(truth_of, "i>i"), TEE(LEFT_FLAG), I32(DECLINED), I32_EQ);
        miss_if();
        emit(GET(LEFT_FLAG));
    }
    pop(1);
    push_truth();
    return true;
}

static bool translate_not(int unused) {
    now.stack[from_top(0)].type = &PyBool_Type;
    get_truth(from_top(0));
    emit(I32_EQZ);
    pop(1);
    push_truth();
    return true;
}
