// Orders numbers, strings, and tuples and lists of those, with no call through their types. Sorting, heaps and
// bisection spend most of their time on this.

#pragma once

#include "integers.h"

typedef enum { JUDGE_LESS, JUDGE_EQUAL, JUDGE_GREATER, JUDGE_UNORDERED } JudgeOrder;

#define JUDGE_MOST_NESTING 3
#define JUDGE_ORDER(a, b) ((JudgeOrder)(1 + ((a) > (b)) - ((a) < (b))))

// For two that are not both short ints.
JudgeOrder judge_order_others(PyObject *left, PyObject *right, int nesting);

// It runs no Python code. For anything that it cannot order, CPython's own way must follow.
JUDGE_INLINE JudgeOrder judge_order(PyObject *left, PyObject *right, int nesting) {
    int64_t a, b;
    if (judge_int_value(left, &a) && judge_int_value(right, &b)) return JUDGE_ORDER(a, b);
    return judge_order_others(left, right, nesting);
}

// Whether it could order them; if so, `holds` says whether `left op right`.
JUDGE_INLINE int judge_compare(PyObject *left, PyObject *right, int op, int *holds) {
    // For each order, one bit for each of the six comparisons that holds.
    static const uint8_t holding[] = {
        [JUDGE_LESS] = 1 << Py_LT | 1 << Py_LE | 1 << Py_NE,
        [JUDGE_EQUAL] = 1 << Py_LE | 1 << Py_EQ | 1 << Py_GE,
        [JUDGE_GREATER] = 1 << Py_NE | 1 << Py_GT | 1 << Py_GE,
    };
    // Strings and lists of different lengths are unequal at once.
    if ((op == Py_EQ || op == Py_NE) && !PyLong_CheckExact(left) && !PyTuple_CheckExact(left)) return 0;
    JudgeOrder order = judge_order(left, right, 0);
    if (order == JUDGE_UNORDERED) return 0;
    *holds = holding[order] >> op & 1;
    return 1;
}

// Narrows the range of a bisection in a list, for as long as its items can be ordered.
JUDGE_INLINE void judge_bisect(PyObject *list, PyObject *item, Py_ssize_t *low, Py_ssize_t *high, int goes_right) {
    if (!PyList_CheckExact(list) || *high > PyList_GET_SIZE(list)) return;
    while (*low < *high) {
        Py_ssize_t middle = ((size_t)*low + *high) / 2;
        JudgeOrder order = judge_order(PyList_GET_ITEM(list, middle), item, 0);
        if (order == JUDGE_UNORDERED) return;
        if (order == JUDGE_LESS || (goes_right && order == JUDGE_EQUAL)) *low = middle + 1;
        else *high = middle;
    }
}
