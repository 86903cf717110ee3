// Python's values, for `describe.h`.
//
// They are read from their structures and no object is made, since objects hash by their address: a replay in which
// some states are described must leave the heap as one in which none are.

#pragma once

#include "datetime.h"
#include "mpdecimal.h"
#include "pycore_dict.h"
#include "pycore_dtoa.h"
#include "pycore_namespace.h"
#include "pycore_setobject.h"

typedef PyObject *Value;
#include "describe.h"

// `edits.toml` adds these to the files that know the structures.
PyObject *judge_deque_item(PyObject *deque, int index);
PyObject *judge_ordered_key(PyObject *dict, void **place, Py_hash_t *hash);
void *judge_array_item(PyObject *array, int index, char *code, int *size);
PyObject **judge_range_bounds(PyObject *range);

// Their modules make these types, so `_probe.start` is given them.
static PyTypeObject *deque_type, *array_type, *decimal_type;
// The text "_fields".
static PyObject *fields_name;

static void put_str(Line *line, PyObject *text) {
    for (int i = 0; i < PyUnicode_GET_LENGTH(text) && !is_full(line); i++) {
        put_character(line, PyUnicode_READ_CHAR(text, i));
    }
}

static bool is_dunder(PyObject *name) {
    int length = PyUnicode_GET_LENGTH(name);
    return length > 4 && PyUnicode_READ_CHAR(name, 0) == '_' && PyUnicode_READ_CHAR(name, 1) == '_' &&
           PyUnicode_READ_CHAR(name, length - 1) == '_';
}

// Whether a class statement made the type.
static bool is_class(PyTypeObject *type) {
    return (type->tp_flags & (Py_TPFLAGS_HEAPTYPE | Py_TPFLAGS_IMMUTABLETYPE)) == Py_TPFLAGS_HEAPTYPE;
}

static void put_type_name(Line *line, PyTypeObject *type) {
    is_class(type) ? put_str(line, ((PyHeapTypeObject *)type)->ht_name) : put_text(line, _PyType_Name(type));
}

// The names of a named tuple's fields, or null.
static PyObject *fields_of(PyObject *tuple) {
    for (PyTypeObject *type = Py_TYPE(tuple); is_class(type); type = type->tp_base) {
        PyObject *fields = PyDict_GetItemWithError(type->tp_dict, fields_name);
        if (fields != NULL) return PyTuple_Check(fields) && Py_SIZE(fields) == Py_SIZE(tuple) ? fields : NULL;
    }
    return NULL;
}

typedef struct {
    Part *parts;
    int room, count;
} Attributes;

static void add_attribute(Attributes *found, PyObject *name, PyObject *value) {
    if (value == NULL || !PyUnicode_Check(name) || is_dunder(name)) return;
    if (found->count < found->room) found->parts[found->count] = (Part){name, value};
    found->count++;
}

static void add_slots(Attributes *found, PyObject *object, PyTypeObject *type) {
    if (!is_class(type)) return;
    add_slots(found, object, type->tp_base);
    PyObject *names = ((PyHeapTypeObject *)type)->ht_slots;
    for (int i = 0; names != NULL && i < PyTuple_GET_SIZE(names); i++) {
        add_attribute(found, PyTuple_GET_ITEM(names, i), *(PyObject **)((char *)object + type->tp_members[i].offset));
    }
}

// Gives as many of an object's attributes as there is room for, and returns how many it has.
static int list_attributes(PyObject *object, Part *parts, int room) {
    Attributes found = {parts, room};
    PyTypeObject *type = Py_TYPE(object);
    add_slots(&found, object, type);
    PyObject *dict = NULL, *name, *value;
    if (type->tp_flags & Py_TPFLAGS_INLINE_VALUES && _PyObject_InlineValues(object)->valid) {
        PyDictValues *values = _PyObject_InlineValues(object);
        PyDictUnicodeEntry *names = DK_UNICODE_ENTRIES(((PyHeapTypeObject *)type)->ht_cached_keys);
        for (uint8_t *order = get_insertion_order_array(values), i = 0; i < values->size; i++) {
            add_attribute(&found, names[order[i]].me_key, values->values[order[i]]);
        }
    } else if (type->tp_flags & Py_TPFLAGS_MANAGED_DICT) {
        dict = (PyObject *)_PyObject_GetManagedDict(object);
    } else if (type->tp_dictoffset != 0) {
        dict = *_PyObject_ComputedDictPointer(object);
    }
    for (Py_ssize_t place = 0; dict != NULL && PyDict_Next(dict, &place, &name, &value);) {
        add_attribute(&found, name, value);
    }
    return found.count;
}

// The name of a member of an enumeration, or null.
static PyObject *member_name(PyObject *object) {
    Part parts[2];
    if (!is_class(Py_TYPE(object)) || list_attributes(object, parts, 2) < 2) return NULL;
    bool is_member = _PyUnicode_EqualToASCIIString(parts[1].key, "_name_") && PyUnicode_Check(parts[1].value);
    return is_member ? parts[1].value : NULL;
}

static bool is_packed(PyObject *value) { return PyByteArray_Check(value) || PyObject_TypeCheck(value, array_type); }

static Outline outline_of(PyObject *value) {
    PyTypeObject *type = Py_TYPE(value);
    unsigned long plain = Py_TPFLAGS_LONG_SUBCLASS | Py_TPFLAGS_UNICODE_SUBCLASS | Py_TPFLAGS_BYTES_SUBCLASS |
                          Py_TPFLAGS_TYPE_SUBCLASS | Py_TPFLAGS_BASE_EXC_SUBCLASS;
    if (type->tp_flags & plain || value == Py_None) return (Outline){PLAIN};
    if (PyList_Check(value)) return (Outline){LIST, Py_SIZE(value)};
    if (PyTuple_Check(value)) return (Outline){fields_of(value) != NULL ? RECORD : LIST, Py_SIZE(value)};
    if (PyDict_Check(value)) return (Outline){MAP, PyDict_GET_SIZE(value)};
    if (PyFloat_Check(value) || member_name(value) != NULL) return (Outline){PLAIN};
    if (PyAnySet_Check(value)) return (Outline){LIST, PySet_GET_SIZE(value)};
    if (is_packed(value) || PyObject_TypeCheck(value, deque_type)) return (Outline){LIST, Py_SIZE(value)};
    if (is_class(type) || type == &_PyNamespace_Type) return (Outline){RECORD, list_attributes(value, NULL, 0)};
    return (Outline){PLAIN};
}

// An `OrderedDict` keeps its order apart from its values.
static Part next_ordered(PyObject *dict, void **place) {
    Py_hash_t hash;
    PyObject *key = judge_ordered_key(dict, place, &hash), *other, *value = NULL;
    if (key == NULL) return (Part){Py_Ellipsis, Py_Ellipsis};
    // Looking up a key of the student's could call its `__eq__`.
    if (PyUnicode_CheckExact(key) || PyLong_CheckExact(key)) value = _PyDict_GetItem_KnownHash(dict, key, hash);
    for (Py_ssize_t at = 0; value == NULL && PyDict_Next(dict, &at, &other, &value);) {
        if (other != key) value = NULL;
    }
    return (Part){key, value != NULL ? value : Py_Ellipsis};
}

static void list_parts(PyObject *value, Part *parts, int count) {
    Py_ssize_t place = 0;
    if (PyList_Check(value) || PyTuple_Check(value)) {
        PyObject **items = PySequence_Fast_ITEMS(value), *fields = PyTuple_Check(value) ? fields_of(value) : NULL;
        for (int i = 0; i < count; i++) {
            // A list that is still being made may have gaps.
            parts[i] = (Part){fields ? PyTuple_GET_ITEM(fields, i) : NULL, items[i] ? items[i] : Py_Ellipsis};
        }
    } else if (PyDict_Check(value)) {
        void *node = NULL;
        for (int i = 0, is_ordered = PyODict_Check(value); i < count; i++) {
            parts[i] = is_ordered ? next_ordered(value, &node) : (Part){0};
            if (!is_ordered) PyDict_Next(value, &place, &parts[i].key, &parts[i].value);
        }
    } else if (PyAnySet_Check(value)) {
        for (int i = 0; i < count; i++) {
            parts[i] = (Part){0};
            _PySet_NextEntry(value, &place, &parts[i].value, &(Py_hash_t){0});
        }
    } else if (PyObject_TypeCheck(value, deque_type)) {
        for (int i = 0; i < count; i++) parts[i] = (Part){.value = judge_deque_item(value, i)};
    } else if (is_packed(value)) {
        for (int i = 0; i < count; i++) parts[i] = (Part){.value = value, .is_packed = true};
    } else {
        list_attributes(value, parts, count);
    }
}

static bool is_same(PyObject *left, PyObject *right) { return left == right; }

static const char *key_separator(Shape shape) { return shape == MAP ? ": " : "="; }

static void put_field_name(Line *line, PyObject *name) {
    PyUnicode_Check(name) ? put_str(line, name) : put_character(line, '?');
}

static const char *put_opening(Line *line, PyObject *value, Outline outline) {
    if (PyList_CheckExact(value)) return put_text(line, "["), "]";
    if (PyTuple_CheckExact(value)) return put_text(line, "("), outline.length == 1 ? ",)" : ")";
    if (PyDict_CheckExact(value) || (PySet_CheckExact(value) && outline.length > 0)) return put_text(line, "{"), "}";
    put_type_name(line, Py_TYPE(value));
    put_text(line, "(");
    if (PyObject_TypeCheck(value, array_type)) {
        char code[] = "'?', [";
        judge_array_item(value, 0, &code[1], &(int){0});
        return put_text(line, code), "])";
    }
    if (outline.shape == RECORD || outline.length == 0) return ")";
    return outline.shape == MAP || PyAnySet_Check(value) ? (put_text(line, "{"), "})") : (put_text(line, "["), "])");
}

static void put_int(Line *line, PyLongObject *number) {
    if (_PyLong_IsCompact(number)) return put_integer(line, _PyLong_CompactValue(number));
    int count = _PyLong_DigitCount(number), sign = _PyLong_NonCompactSign(number);
    digit *limbs = number->long_value.ob_digit;
    double top = ldexp(limbs[count - 1], PyLong_SHIFT) + limbs[count - 2];
    if (count > MOST_LIMBS) return put_huge_number(line, sign * top, (count - 2.0) * PyLong_SHIFT);
    put_text(line, sign < 0 ? "-" : "");
    put_limbs(line, limbs, count, PyLong_SHIFT);
}

static void put_float(Line *line, double number) {
    if (!isfinite(number)) return put_text(line, isnan(number) ? "nan" : number < 0 ? "-inf" : "inf");
    int point, is_negative;
    char *end, *digits = _Py_dg_dtoa(number, 0, 0, &point, &is_negative, &end);
    if (digits == NULL) return put_character(line, ELLIPSIS);
    bool has_exponent = point < -3 || point > 16;
    int count = end - digits, whole = has_exponent ? 1 : point;
    put_text(line, is_negative ? "-" : "");
    for (int i = Py_MIN(whole - 1, 0); i < Py_MAX(count, whole + !has_exponent); i++) {
        if (i == whole) put_character(line, '.');
        put_character(line, i >= 0 && i < count ? digits[i] : '0');
    }
    if (has_exponent) put_text(line, point > 0 ? "e+" : "e-"), put_digits(line, abs(point - 1), 10, 2);
    _Py_dg_freedtoa(digits);
}

static void put_quoted(Line *line, int kind, const void *data, int length, bool is_bytes) {
    bool has_single = false, has_double = false;
    length = least(length, LINE_LENGTH);
    for (int i = 0; i < length; i++) {
        has_single |= PyUnicode_READ(kind, data, i) == '\'';
        has_double |= PyUnicode_READ(kind, data, i) == '"';
    }
    char quote = has_single && !has_double ? '"' : '\'';
    put_text(line, is_bytes ? "b" : "");
    put_character(line, quote);
    for (int i = 0; i < length; i++) {
        Py_UCS4 each = PyUnicode_READ(kind, data, i);
        put_escaped(line, each, quote, each < 127 ? each >= ' ' : !is_bytes && Py_UNICODE_ISPRINTABLE(each));
    }
    put_character(line, quote);
}

static void put_packed(Line *line, PyObject *list, int index) {
    if (PyByteArray_Check(list)) return put_integer(line, (uint8_t)PyByteArray_AS_STRING(list)[index]);
    char code;
    int size;
    void *item = judge_array_item(list, index, &code, &size);
    if (code == 'f' || code == 'd') return put_float(line, code == 'f' ? *(float *)item : *(double *)item);
    if (code == 'u' || code == 'w') return put_quoted(line, PyUnicode_4BYTE_KIND, item, 1, false);
    uint64_t bits = 0;
    memcpy(&bits, item, size);
    int unused = 64 - 8 * size;
    Py_ISUPPER(code) ? put_digits(line, bits, 10, 1) : put_integer(line, (int64_t)(bits << unused) >> unused);
}

static void put_range(Line *line, PyObject *range) {
    PyObject **bounds = judge_range_bounds(range);
    for (int i = 0; i < (bounds[2] == _PyLong_GetOne() ? 2 : 3); i++) {
        put_text(line, i == 0 ? "range(" : ", ");
        put_int(line, (PyLongObject *)bounds[i]);
    }
    put_text(line, ")");
}

// Only the first argument, and only if it is a text, since an error can be among its own arguments.
static void put_error(Line *line, PyBaseExceptionObject *error) {
    put_type_name(line, Py_TYPE(error));
    put_text(line, "(");
    int count = error->args != NULL ? PyTuple_GET_SIZE(error->args) : 0;
    bool has_text = count > 0 && PyUnicode_Check(PyTuple_GET_ITEM(error->args, 0));
    if (has_text) put_plain(line, PyTuple_GET_ITEM(error->args, 0));
    put_text(line, count == has_text ? ")" : has_text ? ", …)" : "…)");
}

// These are too intricate to write here. Their `repr` is short, and frees at once the little that it allocates.
static bool has_harmless_repr(PyObject *value) {
    const char *name = Py_TYPE(value)->tp_name;
    if (Py_IS_TYPE(value, decimal_type)) {
        return ((struct { PyObject_HEAD Py_hash_t hash; mpd_t number; } *)value)->number.digits < 4 * LINE_LENGTH;
    }
    if (strcmp(name, "datetime.datetime") == 0) return !is_class(Py_TYPE(value)) && !_PyDateTime_HAS_TZINFO(value);
    bool is_date = strcmp(name, "datetime.date") == 0 || strcmp(name, "datetime.timedelta") == 0;
    return (is_date && !is_class(Py_TYPE(value))) || PyComplex_CheckExact(value) || value == Py_Ellipsis;
}

static void put_other(Line *line, PyObject *value) {
    PyObject *text = has_harmless_repr(value) ? Py_TYPE(value)->tp_repr(value) : NULL;
    PyErr_Clear();
    if (text != NULL) return put_str(line, text), Py_DecRef(text);
    if (PyMethod_Check(value)) value = PyMethod_GET_FUNCTION(value);
    if (PyFunction_Check(value)) {
        put_text(line, "<function "), put_str(line, ((PyFunctionObject *)value)->func_name);
    } else if (PyCFunction_Check(value)) {
        put_text(line, "<function "), put_text(line, ((PyCFunctionObject *)value)->m_ml->ml_name);
    } else if (PyType_Check(value)) {
        put_text(line, "<class "), put_type_name(line, (PyTypeObject *)value);
    } else {
        put_text(line, "<"), put_type_name(line, Py_TYPE(value)), put_text(line, " object");
    }
    put_text(line, ">");
}

static void put_plain(Line *line, PyObject *value) {
    if (value == Py_None) return put_text(line, "None");
    if (PyBool_Check(value)) return put_text(line, value == Py_True ? "True" : "False");
    PyObject *member = PyType_Check(value) ? NULL : member_name(value);
    if (member != NULL) return put_type_name(line, Py_TYPE(value)), put_text(line, "."), put_str(line, member);
    if (PyLong_Check(value)) return put_int(line, (PyLongObject *)value);
    if (PyUnicode_Check(value)) {
        return put_quoted(line, PyUnicode_KIND(value), PyUnicode_DATA(value), PyUnicode_GET_LENGTH(value), false);
    }
    if (PyBytes_Check(value)) return put_quoted(line, 1, PyBytes_AS_STRING(value), Py_SIZE(value), true);
    if (PyFloat_Check(value)) return put_float(line, PyFloat_AS_DOUBLE(value));
    if (PyRange_Check(value)) return put_range(line, value);
    PyExceptionInstance_Check(value) ? put_error(line, (PyBaseExceptionObject *)value) : put_other(line, value);
}
