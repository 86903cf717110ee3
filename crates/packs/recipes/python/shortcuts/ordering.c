// What `ordering.h` does not do in line.

#include "ordering.h"

// Whether it is a float, or an int that a float holds exactly.
JUDGE_INLINE int read_real(PyObject *object, double *real) {
    PyLongObject *number = (PyLongObject *)object;
    if (PyFloat_CheckExact(object)) *real = PyFloat_AS_DOUBLE(object);
    else if (PyLong_CheckExact(object) && _PyLong_IsCompact(number)) *real = _PyLong_CompactValue(number);
    else return 0;
    return 1;
}

JUDGE_INLINE JudgeOrder order_ascii(PyObject *left, PyObject *right) {
    Py_ssize_t left_length = PyUnicode_GET_LENGTH(left), right_length = PyUnicode_GET_LENGTH(right);
    const uint8_t *a = (uint8_t *)((PyASCIIObject *)left + 1), *b = (uint8_t *)((PyASCIIObject *)right + 1);
    Py_ssize_t at = 0, shared = Py_MIN(left_length, right_length);
    while (at + 8 <= shared && *(const uint64_t *)(a + at) == *(const uint64_t *)(b + at)) at += 8;
    while (at < shared && a[at] == b[at]) at++;
    return at < shared ? JUDGE_ORDER(a[at], b[at]) : JUDGE_ORDER(left_length, right_length);
}

JudgeOrder judge_order_others(PyObject *left, PyObject *right, int nesting) {
    PyTypeObject *type = Py_TYPE(left);
    if ((type == &PyTuple_Type || type == &PyList_Type) && Py_IS_TYPE(right, type) && nesting < JUDGE_MOST_NESTING) {
        PyObject **a = PySequence_Fast_ITEMS(left), **b = PySequence_Fast_ITEMS(right);
        for (Py_ssize_t i = 0, shared = Py_MIN(Py_SIZE(left), Py_SIZE(right)); i < shared; i++) {
            JudgeOrder order = a[i] == b[i] ? JUDGE_EQUAL : judge_order(a[i], b[i], nesting + 1);
            if (order != JUDGE_EQUAL) return order;
        }
        return JUDGE_ORDER(Py_SIZE(left), Py_SIZE(right));
    }
    double a, b;
    if (read_real(left, &a) && read_real(right, &b)) return isunordered(a, b) ? JUDGE_UNORDERED : JUDGE_ORDER(a, b);
    int are_ascii = type == &PyUnicode_Type && Py_IS_TYPE(right, type) && PyUnicode_IS_COMPACT_ASCII(left)
        && PyUnicode_IS_COMPACT_ASCII(right);
    return are_ascii ? order_ascii(left, right) : JUDGE_UNORDERED;
}
