// `for` loops. Ranges, lists, tuples and strings are read in place, also through `enumerate` and `zip`, as are dicts
// and sets.

#pragma once

static bool is_simple_iterator(Kinds kind) {
    return kind == RANGE_ITERATOR || kind == LIST_ITERATOR || kind == TUPLE_ITERATOR || kind == ASCII_ITERATOR;
}

static bool translate_get_iterator(int unused) {
    Kinds kind = operand_kinds(0);
    if (current()->is_generic || (kind != LIST && kind != TUPLE && kind != ASCII))
        return escape(escape_get_iterator, 0);
    expect_type(from_top(0), type_of_kinds(kind));
    get_object(from_top(0));
    emit(HELPER(new_iterator, "i>i"), TEE(CONTAINER));
    miss_unless();
    pop(1);
    emit(GET(CONTAINER));
    push_owned(NULL);
    return true;
}

// Each of these is for a simple iterator in a local.

static void get_has_ended(int iterator, Kinds kind) {
    if (kind == RANGE_ITERATOR) return emit(GET(iterator), FIELD(_PyRangeIterObject, len), I32(0), I32_LE);
    emit(GET(iterator), FIELD(JudgeIterator, it_index), GET(iterator), FIELD(JudgeIterator, it_seq), TEE(POINTER));
    // Address 0 can be read.
    emit(FIELD(PyVarObject, ob_size), I32_GE_U, GET(POINTER), I32_EQZ, I32_OR);
}

// Leaves the field's old value in `ADDRESS`.
static void add_to_field(int local, int offset, Op get_step) {
    emit(GET(local), GET(local), LOAD(offset), TEE(ADDRESS), get_step, I32_ADD, STORE(offset));
    note_effect();
}

static void push_next(int iterator, Kinds kind) {
    if (kind == RANGE_ITERATOR) {
        add_to_field(iterator, offsetof(_PyRangeIterObject, len), I32(-1));
        emit(GET(iterator), FIELD(_PyRangeIterObject, step), SET(POINTER));
        add_to_field(iterator, offsetof(_PyRangeIterObject, start), GET(POINTER));
        emit(GET(ADDRESS), EXTEND);
        return push_integer(32);
    }
    add_to_field(iterator, offsetof(JudgeIterator, it_index), I32(1));
    emit(GET(iterator), FIELD(JudgeIterator, it_seq), SET(CONTAINER));
    get_items(kind == LIST_ITERATOR ? LIST : kind == TUPLE_ITERATOR ? TUPLE : ASCII);
    if (kind == ASCII_ITERATOR) {
        emit(GET(ADDRESS), I32_ADD, LOAD_BYTE(0));
        push_character();
    } else {
        emit(GET(ADDRESS), I32(2), I32_SHL, I32_ADD, FETCH(0));
        push_borrowed();
    }
}

static int after_loop(void) { return current()->target + LOOP_END_LENGTH; }

static _Py_CODEUNIT *unit_after_loop(void) { return unit_at(job->instructions[after_loop()].start); }

// An iterator that has ended stays so, even if its list grows.
static void end_simple_loop(Kinds kind) {
    if (kind != RANGE_ITERATOR) {
        emit(GET(ITERATOR(0)), FIELD(JudgeIterator, it_seq));
        release_unless_null(NULL);
        emit(GET(ITERATOR(0)), I32(NULL), SET_FIELD(JudgeIterator, it_seq));
    }
    if (kind == LIST_ITERATOR) emit(GET(ITERATOR(0)), I32(-1), SET_FIELD(JudgeIterator, it_index));
    pop(1);
    go_to(after_loop());
}

static void iterate_simply(Kinds kind) {
    expect_type(from_top(0), type_of_kinds(kind));
    get_object(from_top(0));
    emit(SET(ITERATOR(0)));
    get_has_ended(ITERATOR(0), kind);
    if (is_compiled(after_loop())) BRANCH(end_simple_loop(kind));
    else exit_if(EXIT_PLANNED);
    push_next(ITERATOR(0), kind);
}

static void escape_to_next(const void *helper) {
    begin_escape();
    emit(I32(unit_after_loop()), HELPER(helper, "ii>i"));
    return_if(ENDED_IN_HELPER);
    forget_facts();
}

// For when the escape has found the end, and has dropped the iterator.
static void leave_loop(void) {
    now.depth--;
    go_to(after_loop());
}

static void iterate_generally(void) {
    escape_to_next(operand_kinds(0) == GENERATOR ? escape_resume_generator : escape_next);
    job->escapes += current()->count;
    emit(GET(FRAME), LOAD(stack_offset(now.depth)), I32_EQZ);
    BRANCH(leave_loop());
    push((Value){AS_OBJECT, OWNED});
}

// How many iterators are inside an `enumerate` or a `zip` whose tuples are unpacked at once, if all are simple.
static int count_inner_iterators(Kinds kind) {
    if ((kind != ENUMERATE && kind != ZIP) || !is_followed_by(UNPACK_SEQUENCE)) return 0;
    int unpacked = current()[1].argument, count = kind == ZIP ? unpacked : 1;
    if (count >= MOST_OPERANDS || (kind == ENUMERATE && unpacked != 2)) return 0;
    for (int i = 0; i < count; i++) {
        if (!is_simple_iterator(operand_kinds(1 + i))) return 0;
    }
    return count;
}

static void read_inner_iterators(Kinds kind, int count) {
    expect_type(from_top(0), type_of_kinds(kind));
    get_object(from_top(0));
    if (kind == ZIP) emit(TEE(CONTAINER), FIELD(JudgeZip, tuplesize), I32(count), I32_NE);
    else emit(TEE(CONTAINER), FIELD(JudgeEnumerate, en_index), I32(PY_SSIZE_T_MAX), I32_EQ);
    miss_if();
    for (int i = 0; i < count; i++) {
        if (kind == ZIP) emit(GET(CONTAINER), FIELD(JudgeZip, ittuple), FIELD(PyTupleObject, ob_item[i]));
        else emit(GET(CONTAINER), FIELD(JudgeEnumerate, en_sit));
        emit(TEE(ITERATOR(i)), FIELD(PyObject, ob_type), I32(type_of_kinds(operand_kinds(1 + i))), I32_NE);
        // `zip(items, items)` takes two from one iterator.
        for (int earlier = 0; earlier < i; earlier++) emit(GET(ITERATOR(earlier)), GET(ITERATOR(i)), I32_EQ, I32_OR);
        miss_if();
    }
}

// Does the `UNPACK_SEQUENCE` after it too, so that there never is a tuple.
static void iterate_together(Kinds kind, int count) {
    int outer = from_top(0);
    read_inner_iterators(kind, count);
    for (int i = 0; i < count; i++) {
        get_has_ended(ITERATOR(i), operand_kinds(1 + i));
        if (i > 0) emit(I32_OR);
    }
    BRANCH(escape_to_next(escape_next), leave_loop());
    for (int i = count - 1; i >= 0; i--) push_next(ITERATOR(i), operand_kinds(1 + i));
    if (kind == ENUMERATE) {
        get_object(outer);
        emit(SET(CONTAINER));
        add_to_field(CONTAINER, offsetof(JudgeEnumerate, en_index), I32(1));
        emit(GET(ADDRESS), EXTEND);
        push_integer(32);
    }
    job->at++;
}

// Items are unpacked at once, so that there never is a tuple.
static bool is_table_iterator(Kinds kind) {
    if (kind == ITEM_ITERATOR) return is_followed_by(UNPACK_SEQUENCE) && current()[1].argument == 2;
    return kind == KEY_ITERATOR || kind == VALUE_ITERATOR || kind == SET_ITERATOR;
}

static void iterate_over_table(Kinds kind) {
    expect_type(from_top(0), type_of_kinds(kind));
    get_object(from_top(0));
    emit(HELPER(kind == SET_ITERATOR ? (void *)next_in_set : (void *)next_in_dict, "i>i"));
    miss_if_declined(ADDRESS);
    note_effect();
    emit(GET(ADDRESS), I32_EQZ);
    BRANCH(escape_to_next(escape_next), leave_loop());
    if (kind & (VALUE_ITERATOR | ITEM_ITERATOR)) {
        emit(GET(ADDRESS), LOAD(sizeof(PyObject *)));
        push_borrowed();
    }
    if (kind != VALUE_ITERATOR) {
        emit(GET(ADDRESS), LOAD(0));
        push_borrowed();
    }
    if (kind == ITEM_ITERATOR) job->at++;
}

static bool translate_for(int unused) {
    Kinds kind = current()->is_generic ? OTHER : operand_kinds(0);
    if (is_simple_iterator(kind)) iterate_simply(kind);
    else if (is_table_iterator(kind)) iterate_over_table(kind);
    else if (count_inner_iterators(kind) > 0) iterate_together(kind, count_inner_iterators(kind));
    else iterate_generally();
    return true;
}
