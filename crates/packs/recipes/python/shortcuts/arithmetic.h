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
    return judge_int_new(value);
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
