// Subscripts and `in`, of which those on dicts and sets are here.

#pragma once

static bool is_unboxed_key(Kinds kinds) { return is_only(kinds, ONE_DIGIT | TWO_DIGITS | NEGATIVE); }

static bool is_plain_key(Kinds kinds) { return is_only(kinds, INTS | BIG_INT | STRINGS | TUPLE); }

static bool is_dict(Kinds kinds) { return kinds == DICT || kinds == DEFAULT_DICT; }

// Leaves a table and a key as the helpers take them. They are given by their distances from the top of the stack.
static void get_table_and_key(int table, Kinds table_kind, int key) {
    Kinds kinds = operand_kinds(key);
    expect_type(from_top(table), type_of_kinds(table_kind));
    if (is_unboxed_key(kinds)) read_integer(from_top(key), kinds, RIGHT);
    else require_object(from_top(key));
    get_object(from_top(table));
    if (is_unboxed_key(kinds)) return emit(I32(NULL), GET(RIGHT));
    get_object(from_top(key));
    emit(I64(0));
}

// Takes a helper's answer, and keeps it in a local.
static void miss_if_declined(int local) {
    emit(TEE(local), I32(DECLINED), I32_EQ);
    miss_if();
}

// Sets `ADDRESS` to the slot of a key's value, or to null.
static void find_in_dict(int dict, int key) {
    get_table_and_key(dict, operand_kinds(dict), key);
    emit(HELPER(find_value, "iil>i"));
    miss_if_declined(ADDRESS);
}

static bool load_value(Kinds kind) {
    if (!is_dict(kind) || !is_plain_key(operand_kinds(0))) return false;
    if (kind == DICT) {
        find_in_dict(1, 0);
        emit(GET(ADDRESS));
        miss_unless();
    } else {
        get_table_and_key(1, kind, 0);
        get_object(from_top(0));
        emit(HELPER(find_or_make_value, "iili>i"));
        miss_if_declined(ADDRESS);
    }
    emit(GET(ADDRESS), LOAD(0));
    pop(2);
    push_borrowed();
    return true;
}

// The three are given by their distances from the top of the stack.
static void store_value(int dict, Kinds kind, int key, int value) {
    get_table_and_key(dict, kind, key);
    get_object(from_top(key));
    emit(HELPER(find_or_add_value, "iili>i"));
    miss_if_declined(ADDRESS);
    const Value *stored = &now.stack[from_top(value)];
    if (stored->form == AS_OBJECT && !dies_quietly(stored->type) && !is_immortal(stored)) {
        get_object(from_top(dict));
        get_object(from_top(value));
        emit(HELPER(track_if_needed, "ii>"));
    }
    store_in_slot(from_top(value), false, NULL);
}

static bool translate_subscript(int unused) {
    Kinds kinds = current()->is_generic ? OTHER : operand_kinds(1);
    if (load_item(kinds) || load_value(kinds)) return true;
    // The interpreter calls a `__getitem__` without using the C stack.
    return unit_at(current()->offset)->op.code != BINARY_SUBSCR_GETITEM && escape(escape_subscript, 0);
}

static bool translate_store_subscript(int unused) {
    Kinds kinds = current()->is_generic ? OTHER : operand_kinds(1);
    if (store_item(kinds)) return true;
    if (!is_dict(kinds) || !is_plain_key(operand_kinds(0))) return escape(escape_store_subscript, 0);
    store_value(1, kinds, 0, 2);
    pop(3);
    return true;
}

static bool translate_map_add(int distance) {
    if (current()->is_generic || !is_plain_key(operand_kinds(1))) return escape(escape_map_add, distance);
    store_value(distance + 1, DICT, 1, 0);
    pop(2);
    return true;
}

// Adds the value on top of the stack to the set at this distance.
static void add_member(int set) {
    get_table_and_key(set, SET, 0);
    get_object(from_top(0));
    emit(HELPER(add_to_set, "iili>i"));
    miss_if_declined(LEFT_FLAG);
    note_effect();
}

static bool translate_set_add(int distance) {
    if (current()->is_generic || !is_plain_key(operand_kinds(0))) return escape(escape_set_add, distance);
    add_member(distance);
    pop(1);
    return true;
}

static bool translate_contains(int is_inverted) {
    Kinds kind = current()->is_generic || !is_plain_key(operand_kinds(1)) ? OTHER : operand_kinds(0);
    if (is_dict(kind)) {
        find_in_dict(0, 1);
    } else if (kind == SET) {
        get_table_and_key(0, SET, 1);
        emit(HELPER(set_contains, "iil>i"));
        miss_if_declined(ADDRESS);
    } else {
        return escape_giving(&PyBool_Type, escape_contains, is_inverted);
    }
    emit(GET(ADDRESS), I32(0), is_inverted ? I32_EQ : I32_NE);
    pop(2);
    push_truth();
    return true;
}
