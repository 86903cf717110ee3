// Calls, of which those to the commonest built-in functions and methods are done in place.

#pragma once

// Guards that the callee is the one that the profile has, and that it gets a `self` only if it is a method.
static void expect_callee(int count, bool is_method) {
    PyObject *expected[] = {builtins[current()->callee], NULL};
    for (int i = 0; i < (is_method ? 1 : 2); i++) {
        Value *value = &now.stack[from_top(count + 1 - i)];
        if (value->source == CONSTANT && value->constant == expected[i]) continue;
        get_object(from_top(count + 1 - i));
        emit(I32(expected[i]), I32_NE);
        miss_if();
        // It is immortal, so its reference need not be dropped.
        *value = (Value){AS_OBJECT, CONSTANT, .constant = expected[i]};
    }
}

static void pop_call(int count) { pop(count + 2); }

static bool are_arguments(int count, Kinds allowed) {
    for (int i = 0; i < count; i++) {
        if (i == MOST_OPERANDS || !is_only(operand_kinds(i), allowed)) return false;
    }
    return true;
}

static bool call_abs(Kinds kinds) {
    if (!is_integer(kinds) && kinds != FLOAT) return false;
    expect_callee(1, false);
    if (kinds == FLOAT) {
        read_float(from_top(0), LEFT_REAL);
        emit(GET(LEFT_REAL), F64_ABS);
        pop_call(1);
        push_real();
    } else {
        int bits = read_negatable_integer(from_top(0), kinds);
        emit(I64(0), GET(LEFT), I64_SUB, GET(LEFT), GET(LEFT), I64(0), I64_LT, SELECT);
        pop_call(1);
        push_integer(bits);
    }
    return true;
}

static bool call_int(Kinds kinds) {
    if (kinds != FLOAT) return false;
    expect_callee(1, false);
    read_float(from_top(0), LEFT_REAL);
    emit(GET(LEFT_REAL));
    limit_size(0x1p63);
    emit(GET(LEFT_REAL), TRUNCATE);
    pop_call(1);
    push_integer(WHOLE_WORD - 1);
    return true;
}

static bool call_float_or_sqrt(Kinds kinds, bool is_root) {
    if (is_root ? !is_number(kinds) : !is_integer(kinds)) return false;
    expect_callee(1, false);
    read_number(from_top(0), kinds, LEFT_REAL, LEFT_FLAG, WHOLE_WORD);
    if (is_root) {
        emit(GET(LEFT_REAL), F64(0), F64_GE);
        miss_unless();
        emit(GET(LEFT_REAL), F64_SQRT, SET(LEFT_REAL));
    }
    emit(GET(LEFT_REAL));
    pop_call(1);
    push_real();
    return true;
}

static bool call_len(Kinds kinds) {
    if (length_offset(kinds) == 0) return false;
    expect_callee(1, false);
    get_length(from_top(0), kinds);
    emit(EXTEND);
    pop_call(1);
    push_integer(31);
    return true;
}

static bool call_ord(Kinds kinds) {
    if (kinds != ASCII) return false;
    expect_callee(1, false);
    read_sequence(from_top(0), ASCII);
    if (!now.stack[from_top(0)].is_character) {
        expect_ascii(CONTAINER);
        emit(GET(CONTAINER), FIELD(PyASCIIObject, length), I32(1), I32_NE);
        miss_if();
    }
    emit(GET(CONTAINER), LOAD_BYTE(sizeof(PyASCIIObject)), EXTEND);
    pop_call(1);
    push_integer(CHAR_BIT);
    return true;
}

static bool call_chr(Kinds kinds) {
    if (kinds != ONE_DIGIT || result_kinds() != ASCII) return false;
    expect_callee(1, false);
    read_integer(from_top(0), kinds, LEFT);
    emit(GET(LEFT), I64(Py_ARRAY_LENGTH(CHARACTERS)), I64_GE_U);
    miss_if();
    emit(GET(LEFT), WRAP);
    pop_call(1);
    push_character();
    return true;
}

// Leaves the object of the argument whose number is in `CHOICE`, unless none of them has one.
static bool get_chosen_object(int first, int count) {
    bool has_any = false;
    for (int i = 0; i < count; i++) {
        const Value *value = &now.stack[first + i];
        if (value->source == COMPUTED || is_small_constant(first + i)) continue;
        if (!has_any) emit(I32(NULL), SET(ADDRESS));
        has_any = true;
        // Getting an unboxed variable's object may have to box it.
        bool is_costly = value->source == IN_VARIABLE && value->form != AS_OBJECT;
        if (is_costly) emit(GET(CHOICE), I32(i), I32_EQ, IF(TYPE_NONE));
        get_object(first + i);
        if (is_costly) emit(SET(ADDRESS), END);
        else emit(GET(ADDRESS), GET(CHOICE), I32(i), I32_EQ, SELECT, SET(ADDRESS));
    }
    if (has_any) emit(GET(ADDRESS));
    return has_any;
}

// Reads an argument of `min` or `max` into the left locals if it is the first, and else the right. It gives its bits.
static int read_candidate(int position, Form form, bool is_first) {
    Kinds kinds = operand_kinds(from_top(0) - position);
    if (form == AS_INTEGER) return read_integer(position, kinds, is_first ? LEFT : RIGHT);
    read_number(position, kinds, is_first ? LEFT_REAL : RIGHT_REAL, is_first ? LEFT_FLAG : RIGHT_FLAG, EXACT_BITS);
    return 0;
}

// The candidate on the right replaces that on the left if it beats it.
static void keep_better(int number, Form form, int comparison) {
    int best = form == AS_INTEGER ? LEFT : LEFT_REAL, next = form == AS_INTEGER ? RIGHT : RIGHT_REAL;
    Op beats = form == AS_INTEGER ? integer_comparison(comparison) : real_comparison(comparison);
    emit(GET(next), GET(best), GET(next), GET(best), beats, TEE(CONDITION), SELECT, SET(best));
    emit(I32(number), GET(CHOICE), GET(CONDITION), SELECT, SET(CHOICE));
    if (form == AS_EITHER) emit(GET(RIGHT_FLAG), GET(LEFT_FLAG), GET(CONDITION), SELECT, SET(LEFT_FLAG));
}

static bool call_min_or_max(int count, int comparison) {
    if (count < 2 || !are_arguments(count, NUMBERS)) return false;
    Form form = are_arguments(count, INTS) ? AS_INTEGER : are_arguments(count, FLOAT) ? AS_REAL : AS_EITHER;
    expect_callee(count, false);
    int first = from_top(count - 1), bits = read_candidate(first, form, true);
    emit(I32(0), SET(CHOICE));
    for (int i = 1; i < count; i++) {
        int own_bits = read_candidate(first + i, form, false);
        bits = Py_MAX(bits, own_bits);
        keep_better(i, form, comparison);
    }
    emit(GET(form == AS_INTEGER ? LEFT : LEFT_REAL));
    if (form == AS_EITHER) emit(GET(LEFT_FLAG));
    Source source = get_chosen_object(first, count) ? BORROWED : COMPUTED;
    pop_call(count);
    push(number_value(form, source, bits));
    return true;
}

// Does the `GET_ITER` after it too, so that there never is a range.
static bool call_range(int count) {
    if (count < 1 || count > 3 || !are_arguments(count, ONE_DIGIT | NEGATIVE) || !is_followed_by(GET_ITER))
        return false;
    int locals[] = {LEFT, RIGHT, RESULT}, first = count == 1;
    expect_callee(count, false);
    emit(I64(0), SET(LEFT), I64(1), SET(RESULT));
    for (int i = 0; i < count; i++) {
        int local = locals[first + i];
        limit_bits(local, read_integer(from_top(count - 1 - i), ONE_DIGIT, local), PyLong_SHIFT);
    }
    emit(GET(LEFT), WRAP, GET(RIGHT), WRAP, GET(RESULT), WRAP, HELPER(new_range_iterator, "iii>i"), TEE(CONTAINER));
    miss_unless();
    pop_call(count);
    emit(GET(CONTAINER));
    push_owned(&PyRangeIter_Type);
    job->at++;
    return true;
}

// Guards the callee and its `self`, if the profile has these for them.
static bool begin_method(int count, Kinds kind) {
    if (operand_kinds(count) != kind) return false;
    expect_callee(count, true);
    expect_type(from_top(count), type_of_kinds(kind));
    return true;
}

static bool return_none(int count) {
    note_effect();
    pop_call(count);
    push_constant(Py_None);
    return true;
}

static bool call_pop(Kinds kind) {
    if (!begin_method(0, kind)) return false;
    get_object(from_top(0));
    if (kind == LIST) emit(HELPER(pop_list, "i>i"));
    else emit(I32(current()->callee), HELPER(pop_deque, "ii>i"));
    emit(TEE(CONTAINER));
    miss_unless();
    pop_call(0);
    emit(GET(CONTAINER));
    push_owned(NULL);
    return true;
}

static bool call_list_append(void) {
    if (!begin_method(1, LIST)) return false;
    append_item(from_top(1));
    return return_none(1);
}

static bool call_deque_append(void) {
    if (!begin_method(1, DEQUE)) return false;
    require_object(from_top(0));
    get_both_objects();
    emit(I32(current()->callee), HELPER(push_deque, "iii>i"));
    miss_unless();
    return return_none(1);
}

static bool call_set_add(void) {
    if (!is_plain_key(operand_kinds(0)) || !begin_method(1, SET)) return false;
    add_member(1);
    return return_none(1);
}

static bool call_dict_get(int count) {
    if (count < 1 || count > 2 || !is_dict(operand_kinds(count)) || !is_plain_key(operand_kinds(count - 1)))
        return false;
    begin_method(count, operand_kinds(count));
    if (count == 2) require_object(from_top(0));
    find_in_dict(count, count - 1);
    emit(GET(ADDRESS), IF(TYPE_I32), GET(ADDRESS), LOAD(0), ELSE);
    if (count == 2) get_object(from_top(0));
    else emit(I32(Py_None));
    emit(END);
    pop_call(count);
    push_borrowed();
    return true;
}

static bool call_builtin(int count) {
    Kinds sole = count == 1 ? operand_kinds(0) : OTHER;
    switch (current()->callee) {
    case BUILTIN_ABS: return call_abs(sole);
    case BUILTIN_CHR: return call_chr(sole);
    case BUILTIN_FLOAT: return call_float_or_sqrt(sole, false);
    case BUILTIN_INT: return call_int(sole);
    case BUILTIN_LEN: return call_len(sole);
    case BUILTIN_MAX: return call_min_or_max(count, Py_GT);
    case BUILTIN_MIN: return call_min_or_max(count, Py_LT);
    case BUILTIN_ORD: return call_ord(sole);
    case BUILTIN_RANGE: return call_range(count);
    case BUILTIN_SQRT: return call_float_or_sqrt(sole, true);
    case BUILTIN_LIST_APPEND: return count == 1 && call_list_append();
    case BUILTIN_LIST_POP: return count == 0 && call_pop(LIST);
    case BUILTIN_DICT_GET: return call_dict_get(count);
    case BUILTIN_SET_ADD: return count == 1 && call_set_add();
    case BUILTIN_DEQUE_APPEND: case BUILTIN_DEQUE_APPEND_LEFT: return count == 1 && call_deque_append();
    case BUILTIN_DEQUE_POP: case BUILTIN_DEQUE_POP_LEFT: return count == 0 && call_pop(DEQUE);
    default: return false;
    }
}

static bool instantiate(int count) {
    _PyCallCache *cache = cache_of_current();
    begin_escape();
    emit(I32(count), I32(read_u32(cache->func_version)), HELPER(escape_instantiate, "iii>i"));
    end_escape();
    note_results(NULL);
    return true;
}

static bool translate_call(int count) {
    if (!current()->is_generic && call_builtin(count)) return true;
    if (unit_at(current()->offset)->op.code == CALL_ALLOC_AND_ENTER_INIT) return instantiate(count);
    return escape(current()->enters_frames ? escape_call : escape_call_to_c, count);
}
