// Short cuts for ints of at most two digits (60 bits), which is nearly all that a solution computes with.

#pragma once

#define JUDGE_INLINE static inline __attribute__((always_inline))

// Freed ints of one digit, linked through their type field.
#define JUDGE_MOST_SPARE_INTS 256
extern PyObject *judge_spare_ints;
extern int judge_spare_int_count;

JUDGE_INLINE PyLongObject *judge_int_block(void) {
    PyObject *spare = judge_spare_ints;
    if (spare == NULL) return PyObject_Malloc(sizeof(PyLongObject));
    judge_spare_ints = (PyObject *)spare->ob_type;
    judge_spare_int_count--;
    return (PyLongObject *)spare;
}

JUDGE_INLINE void judge_int_free(PyObject *number) {
    if (judge_spare_int_count == JUDGE_MOST_SPARE_INTS || !_PyLong_IsCompact((PyLongObject *)number)) {
        PyObject_Free(number);
        return;
    }
    number->ob_type = (PyTypeObject *)judge_spare_ints;
    judge_spare_ints = number;
    judge_spare_int_count++;
}

JUDGE_INLINE int judge_is_small_int(int64_t value) {
    return (uint64_t)(value + _PY_NSMALLNEGINTS) < _PY_NSMALLNEGINTS + _PY_NSMALLPOSINTS;
}

// For a value that is not zero, in an int that has room for this many digits.
JUDGE_INLINE void judge_write_digits(PyLongObject *number, int64_t value, int digits) {
    uint64_t size = llabs(value);
    number->long_value.lv_tag = digits << NON_SIZE_BITS | (value < 0 ? SIGN_NEGATIVE : 0);
    number->long_value.ob_digit[0] = size & PyLong_MASK;
    if (digits == 2) number->long_value.ob_digit[1] = size >> PyLong_SHIFT;
}

// Three stands for any more than two.
JUDGE_INLINE int judge_digits_needed(int64_t value) {
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    return size >> PyLong_SHIFT == 0 ? 1 : size >> 2 * PyLong_SHIFT == 0 ? 2 : 3;
}

JUDGE_INLINE PyObject *judge_int_new(int64_t value) {
    if (judge_is_small_int(value)) return (PyObject *)&_PyLong_SMALL_INTS[_PY_NSMALLNEGINTS + (int)value];
    int digits = judge_digits_needed(value);
    if (digits > 2) return PyLong_FromLongLong(value);
    PyLongObject *result = digits == 1 ? judge_int_block() : PyObject_Malloc(sizeof(PyLongObject) + sizeof(digit));
    if (result == NULL) return PyErr_NoMemory();
    result->ob_base.ob_refcnt = 1;
    result->ob_base.ob_type = &PyLong_Type;
    judge_write_digits(result, value, digits);
    return (PyObject *)result;
}

// Gives an int another value, if it has room for it and that is not one of the shared small ints.
JUDGE_INLINE int judge_int_overwrite(PyLongObject *number, int64_t value) {
    int digits = judge_digits_needed(value);
    if (judge_is_small_int(value) || digits > 2 || digits > _PyLong_DigitCount(number)) return 0;
    judge_write_digits(number, value, digits);
    return 1;
}

// The value of what is known to be an int, if it has at most two digits.
JUDGE_INLINE int judge_digits_value(PyObject *object, int64_t *value) {
    PyLongObject *number = (PyLongObject *)object;
    if (__builtin_expect(_PyLong_IsCompact(number), 1)) {
        *value = _PyLong_CompactValue(number);
        return 1;
    }
    if (_PyLong_DigitCount(number) != 2) return 0;
    int64_t size = (int64_t)number->long_value.ob_digit[1] << PyLong_SHIFT | number->long_value.ob_digit[0];
    *value = _PyLong_IsNegative(number) ? -size : size;
    return 1;
}

JUDGE_INLINE int judge_int_value(PyObject *object, int64_t *value) {
    return PyLong_CheckExact(object) && judge_digits_value(object, value);
}

// Such an int is its own hash, but -1 would mean an error.
JUDGE_INLINE Py_hash_t judge_hash_of_value(int64_t value) { return value == -1 ? -2 : value; }

JUDGE_INLINE Py_hash_t judge_hash(PyObject *object) {
    int64_t value;
    return judge_int_value(object, &value) ? judge_hash_of_value(value) : PyObject_Hash(object);
}
