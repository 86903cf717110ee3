// Lists, tuples, strings and bytes: their items, and making and unpacking them.

#pragma once

// Guards that a value is a list or a tuple, and puts it in `CONTAINER`.
static void read_sequence(int position, Kinds kinds) {
    if (kinds != (LIST | TUPLE)) expect_type(position, type_of_kinds(kinds));
    else if (now.stack[position].form != AS_OBJECT) miss_always();
    get_object(position);
    emit(SET(CONTAINER));
    if (kinds != (LIST | TUPLE)) return;
    emit(GET(CONTAINER), FETCH(offsetof(PyObject, ob_type)), TEE(POINTER), I32(&PyList_Type), I32_NE);
    emit(GET(POINTER), I32(&PyTuple_Type), I32_NE, I32_AND);
    miss_if();
}

// The address of the first item of `CONTAINER`.
static void get_items(Kinds kinds) {
    if (kinds & LIST) emit(GET(CONTAINER), FIELD(PyListObject, ob_item));
    if (kinds & TUPLE) emit(GET(CONTAINER), I32(offsetof(PyTupleObject, ob_item)), I32_ADD);
    if (kinds == (LIST | TUPLE)) emit(GET(CONTAINER), FIELD(PyObject, ob_type), I32(&PyList_Type), I32_EQ, SELECT);
    if (kinds == ASCII) emit(GET(CONTAINER), I32(sizeof(PyASCIIObject)), I32_ADD);
    if (kinds == BYTES) emit(GET(CONTAINER), I32(offsetof(PyBytesObject, ob_sval)), I32_ADD);
    if (kinds == BYTE_ARRAY) emit(GET(CONTAINER), FIELD(PyByteArrayObject, ob_start));
}

static void expect_ascii(int local) {
    PyASCIIObject sample = {.state = {.compact = true, .ascii = true}};
    int bits = *(uint8_t *)&sample.state;
    emit(GET(local), LOAD_BYTE(offsetof(PyASCIIObject, state)), I32(bits), I32_AND, I32(bits), I32_NE);
    miss_if();
}

static bool holds_objects(Kinds kinds) { return is_only(kinds, LIST | TUPLE); }

static bool holds_bytes(Kinds kinds) { return kinds == ASCII || kinds == BYTES || kinds == BYTE_ARRAY; }

// Sets `ADDRESS` to that of an item, for a sequence and an index on top of the stack. All have their length in one
// place.
static void find_item(Kinds kinds) {
    read_sequence(from_top(1), kinds);
    if (kinds == ASCII) expect_ascii(CONTAINER);
    read_integer(from_top(0), operand_kinds(0), RIGHT);
    emit(GET(CONTAINER), FIELD(PyVarObject, ob_size), EXTEND, SET(LEFT));
    if (operand_kinds(0) & NEGATIVE)
        emit(GET(RIGHT), GET(RIGHT), I64(63), I64_SHR, GET(LEFT), I64_AND, I64_ADD, SET(RIGHT));
    emit(GET(RIGHT), GET(LEFT), I64_GE_U);
    miss_if();
    get_items(kinds);
    emit(GET(RIGHT), WRAP);
    if (holds_objects(kinds)) emit(I32(2), I32_SHL);
    emit(I32_ADD, SET(ADDRESS));
}

static bool load_item(Kinds kinds) {
    if (!is_integer(operand_kinds(0)) || !(holds_objects(kinds) || holds_bytes(kinds))) return false;
    find_item(kinds);
    emit(GET(ADDRESS), holds_objects(kinds) ? FETCH(0) : LOAD_BYTE(0));
    pop(2);
    if (holds_objects(kinds)) {
        push_borrowed();
    } else if (kinds == ASCII) {
        push_character();
    } else {
        emit(EXTEND);
        push_integer(CHAR_BIT);
    }
    return true;
}

static bool store_item(Kinds kinds) {
    bool stores_byte = kinds == BYTE_ARRAY && is_integer(operand_kinds(2));
    if (!is_integer(operand_kinds(0)) || !(kinds == LIST || stores_byte)) return false;
    find_item(kinds);
    if (stores_byte) {
        read_integer(from_top(2), operand_kinds(2), RESULT);
        emit(GET(RESULT), I64(UCHAR_MAX), I64_GT_U);
        miss_if();
        emit(GET(ADDRESS), GET(RESULT), WRAP, STORE_BYTE(0));
        note_effect();
    } else {
        store_in_slot(from_top(2), false, NULL);
    }
    pop(3);
    return true;
}

// Appends the value on top of the stack to the list at this position.
static void append_item(int position) {
    get_object(position);
    // A list that is being sorted has room for -1.
    emit(TEE(CONTAINER), FIELD(PyListObject, allocated), GET(CONTAINER), FIELD(PyVarObject, ob_size), I32_LE, IF_RARE);
    emit(GET(CONTAINER), HELPER(grow_list, "i>i"));
    miss_unless();
    emit(END);
    get_items(LIST);
    emit(GET(CONTAINER), FIELD(PyVarObject, ob_size), I32(2), I32_SHL, I32_ADD);
    take(from_top(0));
    emit(STORE(0), GET(CONTAINER), GET(CONTAINER), FIELD(PyVarObject, ob_size), I32(1), I32_ADD,
         SET_FIELD(PyVarObject, ob_size));
}

static bool translate_list_append(int distance) {
    append_item(from_top(distance));
    pop(1);
    return true;
}

static bool translate_build(int count) {
    Kinds kind = current()->opcode == BUILD_LIST ? LIST : TUPLE;
    emit(I32(count), HELPER(kind == LIST ? new_list : new_tuple, "i>i"), TEE(CONTAINER));
    miss_unless();
    for (int i = 0; i < count; i++) {
        get_items(kind);
        take(from_top(count - 1 - i));
        emit(STORE(i * sizeof(PyObject *)));
    }
    pop(count);
    emit(GET(CONTAINER));
    push_owned(type_of_kinds(kind));
    return true;
}

static bool translate_unpack(int count) {
    Kinds kinds = operand_kinds(0);
    if (current()->is_generic || !holds_objects(kinds)) return escape(escape_unpack, count);
    read_sequence(from_top(0), kinds);
    emit(GET(CONTAINER), FIELD(PyVarObject, ob_size), I32(count), I32_NE);
    miss_if();
    get_items(kinds);
    emit(SET(ADDRESS));
    pop(1);
    while (count-- > 0) {
        emit(GET(ADDRESS), FETCH(count * sizeof(PyObject *)));
        push_borrowed();
    }
    return true;
}
