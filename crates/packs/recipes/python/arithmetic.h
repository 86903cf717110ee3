// The interpreter's binary operators, done in machine words where the operands allow it.
//
// CPython reaches `%`, `//`, `&` and the rest through two indirect calls, and works on a product such as `a * b % m`
// digit by digit. Each function here uses up both of its references.

#include "integers.h"

JUDGE_INLINE void judge_int_release(PyObject *number) {
    if (!_Py_IsImmortal(number) && --number->ob_refcnt == 0) judge_int_free(number);
}

JUDGE_INLINE PyObject *judge_int_result(int64_t value, PyObject *left, PyObject *right) {
    judge_int_release(right);
    judge_int_release(left);
    if ((uint64_t)(value + _PY_NSMALLNEGINTS) < _PY_NSMALLNEGINTS + _PY_NSMALLPOSINTS) {
        return (PyObject *)&_PyLong_SMALL_INTS[_PY_NSMALLNEGINTS + (int)value];
    }
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    if (size >> 2 * PyLong_SHIFT) return PyLong_FromLongLong(value);
    int digits = size >> PyLong_SHIFT ? 2 : 1;
    PyLongObject *result = digits == 1 ? judge_int_block() : PyObject_Malloc(sizeof(PyLongObject) + sizeof(digit));
    if (result == NULL) return PyErr_NoMemory();
    result->ob_base.ob_refcnt = 1;
    result->ob_base.ob_type = &PyLong_Type;
    result->long_value.lv_tag = digits << NON_SIZE_BITS | (value < 0 ? SIGN_NEGATIVE : 0);
    result->long_value.ob_digit[0] = size & PyLong_MASK;
    if (digits == 2) result->long_value.ob_digit[1] = size >> PyLong_SHIFT;
    return (PyObject *)result;
}

static Py_NO_INLINE PyObject *judge_general(binaryfunc operation, PyObject *left, PyObject *right) {
    PyObject *result = operation(left, right);
    Py_DECREF(left);
    Py_DECREF(right);
    return result;
}

JUDGE_INLINE int judge_product_fits(int64_t a, int64_t b) {
    return __builtin_clzll(llabs(a) | 1) + __builtin_clzll(llabs(b) | 1) > 64;
}

static Py_NO_INLINE PyObject *judge_add(PyObject *left, PyObject *right) {
    int64_t a, b;
    if (judge_digits_value(left, &a) && judge_digits_value(right, &b)) return judge_int_result(a + b, left, right);
    return judge_general((binaryfunc)_PyLong_Add, left, right);
}

static Py_NO_INLINE PyObject *judge_subtract(PyObject *left, PyObject *right) {
    int64_t a, b;
    if (judge_digits_value(left, &a) && judge_digits_value(right, &b)) return judge_int_result(a - b, left, right);
    return judge_general((binaryfunc)_PyLong_Subtract, left, right);
}

static Py_NO_INLINE PyObject *judge_multiply(PyObject *left, PyObject *right) {
    int64_t a, b;
    if (judge_digits_value(left, &a) && judge_digits_value(right, &b) && judge_product_fits(a, b)) {
        return judge_int_result(a * b, left, right);
    }
    return judge_general((binaryfunc)_PyLong_Multiply, left, right);
}

// Whether `a op b` is an int that is simple to work out.
JUDGE_INLINE int judge_int_operation(int op, int64_t a, int64_t b, int64_t *result) {
    switch (op) {
    case NB_AND: case NB_INPLACE_AND: *result = a & b; return 1;
    case NB_OR: case NB_INPLACE_OR: *result = a | b; return 1;
    case NB_XOR: case NB_INPLACE_XOR: *result = a ^ b; return 1;
    case NB_REMAINDER: case NB_INPLACE_REMAINDER:
        if (b <= 0) return 0;
        *result = a % b;
        if (*result < 0) *result += b;
        return 1;
    case NB_FLOOR_DIVIDE: case NB_INPLACE_FLOOR_DIVIDE:
        if (b <= 0) return 0;
        *result = (a < 0 ? a - b + 1 : a) / b;
        return 1;
    case NB_RSHIFT: case NB_INPLACE_RSHIFT:
        if ((uint64_t)b > 62) return 0;
        *result = a >> b;
        return 1;
    case NB_LSHIFT: case NB_INPLACE_LSHIFT:
        if ((uint64_t)b > 62) return 0;
        *result = (int64_t)((uint64_t)a << b);
        return *result >> b == a;
    default: return 0;
    }
}

static Py_NO_INLINE PyObject *judge_binary(int op, PyObject *left, PyObject *right) {
    int64_t a, b, result;
    if (judge_int_value(left, &a) && judge_int_value(right, &b) && judge_int_operation(op, a, b, &result)) {
        return judge_int_result(result, left, right);
    }
    return judge_general(_PyEval_BinaryOps[op], left, right);
}
