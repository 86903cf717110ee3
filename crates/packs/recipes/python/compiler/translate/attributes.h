// Attributes and methods. The interpreter has specialised these instructions, so their caches say where to look.

#pragma once

#define INLINE_VALUES(member) (sizeof(PyObject) + offsetof(PyDictValues, member))

static void *cache_of_current(void) { return unit_at(current()->offset + 1); }

static int specialized_opcode(void) {
    bool is_object = now.stack[from_top(0)].form == AS_OBJECT;
    return current()->is_generic || !is_object ? current()->opcode : unit_at(current()->offset)->op.code;
}

// Puts the owner in `CONTAINER`, and guards its class, and if asked that its attributes are stored in line.
static void read_owner(uint32_t version, bool needs_values) {
    Fact *fact = fact_about(&now.stack[from_top(0)]);
    get_object(from_top(0));
    emit(SET(CONTAINER));
    if (fact->class_version == version) return;
    emit(GET(CONTAINER), FETCH(offsetof(PyObject, ob_type)), FIELD(PyTypeObject, tp_version_tag), I32(version), I32_NE);
    if (needs_values) emit(GET(CONTAINER), LOAD_BYTE(INLINE_VALUES(valid)), I32_EQZ, I32_OR);
    miss_if();
    if (needs_values) fact->class_version = version;
}

// Takes an attribute that may be null.
static void replace_owner(int argument) {
    emit(TEE(ADDRESS));
    miss_unless();
    emit(GET(ADDRESS));
    pop(1);
    push_borrowed();
    if (argument & 1) push_constant(NULL);
}

// An object that a cache refers to may be gone, so nothing is assumed of it. Its guard then fails.
static void push_cached(_PyLoadMethodCache *cache) {
    push((Value){AS_OBJECT, CONSTANT, .constant = read_obj(cache->descr)});
}

static void push_method(_PyLoadMethodCache *cache) {
    push_cached(cache);
    translate_swap(2);
}

// Guards that no instance of the owner's class has gained an attribute that could hide the class's.
static void expect_shared_keys(_PyLoadMethodCache *cache) {
    emit(GET(CONTAINER), FIELD(PyObject, ob_type), FIELD(PyHeapTypeObject, ht_cached_keys));
    emit(FIELD(PyDictKeysObject, dk_version), I32(read_u32(cache->keys_version)), I32_NE);
    miss_if();
}

static void load_from_module(_PyAttrCache *cache, int argument) {
    expect_type(from_top(0), &PyModule_Type);
    get_object(from_top(0));
    // The home of an unboxed global may be out of date.
    emit(FIELD(PyModuleObject, md_dict), TEE(POINTER), GET(FRAME), FIELD(_PyInterpreterFrame, f_globals), I32_EQ);
    emit(GET(POINTER), FIELD(PyDictObject, ma_keys), TEE(CONTAINER));
    emit(FIELD(PyDictKeysObject, dk_version), I32(read_u32(cache->version)), I32_NE, I32_OR);
    miss_if();
    int entry = offsetof(PyDictKeysObject, dk_indices) + cache->index * sizeof(PyDictUnicodeEntry);
    emit(GET(CONTAINER), I32(1), GET(CONTAINER), LOAD_BYTE(offsetof(PyDictKeysObject, dk_log2_index_bytes)), I32_SHL,
         I32_ADD);
    emit(LOAD(entry + offsetof(PyDictUnicodeEntry, me_value)));
    replace_owner(argument);
}

static void load_from_class(_PyLoadMethodCache *cache, int argument) {
    get_object(from_top(0));
    emit(TEE(CONTAINER), FIELD(PyObject, ob_type), FIELD(PyTypeObject, tp_flags), I32(Py_TPFLAGS_TYPE_SUBCLASS),
         I32_AND);
    miss_unless();
    emit(GET(CONTAINER), FIELD(PyTypeObject, tp_version_tag), I32(read_u32(cache->type_version)), I32_NE);
    miss_if();
    emit(I32(read_obj(cache->descr)));
    replace_owner(argument);
}

// The built-in types never change, so the type itself will do for a guard, and then serves the call too.
static void read_owner_of_method(uint32_t version) {
    PyTypeObject *type = type_of_kinds(operand_kinds(0));
    if (type != NULL && type->tp_version_tag == version) expect_type(from_top(0), type);
    else read_owner(version, false);
}

static bool translate_load_attribute(int argument) {
    _PyAttrCache *field = cache_of_current();
    _PyLoadMethodCache *method = cache_of_current();
    switch (specialized_opcode()) {
    case LOAD_ATTR_INSTANCE_VALUE:
        read_owner(read_u32(field->version), true);
        emit(GET(CONTAINER), FETCH(INLINE_VALUES(values) + field->index * sizeof(PyObject *)));
        replace_owner(argument);
        return true;
    case LOAD_ATTR_SLOT:
        read_owner(read_u32(field->version), false);
        emit(GET(CONTAINER), FETCH(field->index));
        replace_owner(argument);
        return true;
    case LOAD_ATTR_NONDESCRIPTOR_WITH_VALUES:
        read_owner(read_u32(method->type_version), true);
        expect_shared_keys(method);
        emit(I32(read_obj(method->descr)));
        replace_owner(argument);
        return true;
    case LOAD_ATTR_METHOD_WITH_VALUES:
        read_owner(read_u32(method->type_version), true);
        expect_shared_keys(method);
        push_method(method);
        return true;
    case LOAD_ATTR_METHOD_NO_DICT:
        read_owner_of_method(read_u32(method->type_version));
        push_method(method);
        return true;
    case LOAD_ATTR_MODULE: load_from_module(field, argument); return true;
    case LOAD_ATTR_CLASS: load_from_class(method, argument); return true;
    // The interpreter calls these without using the C stack.
    case LOAD_ATTR_PROPERTY: case LOAD_ATTR_GETATTRIBUTE_OVERRIDDEN: return false;
    default: return escape(argument & 1 ? escape_method : escape_attribute, (intptr_t)name_at(argument >> 1));
    }
}

static bool translate_store_attribute(int argument) {
    _PyAttrCache *field = cache_of_current();
    int opcode = specialized_opcode();
    if (opcode == STORE_ATTR_INSTANCE_VALUE) {
        read_owner(read_u32(field->version), true);
        emit(GET(CONTAINER), I32(MANAGED_DICT_OFFSET), I32_ADD, LOAD(0));
        miss_if();
        emit(GET(CONTAINER), I32(INLINE_VALUES(values) + field->index * sizeof(PyObject *)), I32_ADD, TEE(ADDRESS),
             LOAD(0));
        emit(I32_EQZ, IF(TYPE_NONE), GET(CONTAINER), I32(field->index), HELPER(note_new_attribute, "ii>"), END);
    } else if (opcode == STORE_ATTR_SLOT) {
        read_owner(read_u32(field->version), false);
        emit(GET(CONTAINER), I32(field->index), I32_ADD, SET(ADDRESS));
    } else {
        return escape(escape_store_attribute, (intptr_t)name_at(argument));
    }
    store_in_slot(from_top(1), true, NULL);
    pop(2);
    return true;
}
