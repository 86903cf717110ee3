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

// Whether both are such ints; if so, `holds` says whether `left op right`.
JUDGE_INLINE int judge_int_compare(PyObject *left, PyObject *right, int op, int *holds) {
    // One bit for each of the six comparisons that holds.
    enum {
        LESS = 1 << Py_LT | 1 << Py_LE | 1 << Py_NE,
        EQUAL = 1 << Py_LE | 1 << Py_EQ | 1 << Py_GE,
        GREATER = 1 << Py_NE | 1 << Py_GT | 1 << Py_GE,
    };
    int64_t a, b;
    if (!judge_int_value(left, &a) || !judge_int_value(right, &b)) return 0;
    *holds = (a < b ? LESS : a == b ? EQUAL : GREATER) >> op & 1;
    return 1;
}
