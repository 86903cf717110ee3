// Other work that compiled code has done for it, and that runs no Python code. A helper that lacks memory declines.

#pragma once

// The allocation may have asked for a collection, which the interpreter starts at the end of the loop's round.
JUDGE_INLINE PyObject *allocated(PyObject *object) {
    if (object == NULL) PyErr_Clear();
    if (_PyThreadState_GET()->eval_breaker != 0) running.countdown = 0;
    return object;
}

static PyObject *new_tuple(int length) { return allocated(PyTuple_New(length)); }

static PyObject *new_list(int length) { return allocated(PyList_New(length)); }

// For arguments that fit 30 bits.
static PyObject *new_range_iterator(int start, int stop, int step) {
    if (step == 0) return NULL;
    _PyRangeIterObject *iterator = PyObject_Malloc(sizeof *iterator);
    if (iterator == NULL) return NULL;
    int distance = step > 0 ? stop - start : start - stop;
    int length = distance <= 0 ? 0 : step == 1 ? distance : 1 + (distance - 1) / abs(step);
    *iterator = (_PyRangeIterObject){{{1}, &PyRangeIter_Type}, start, step, length};
    return (PyObject *)iterator;
}

static PyObject *new_iterator(PyObject *sequence) { return allocated(Py_TYPE(sequence)->tp_iter(sequence)); }

// Makes room for one more item in a full list, as appending would.
static int grow_list(PyListObject *list) {
    if (_PyList_AppendTakeRefListResize(list, Py_None) < 0) {
        PyErr_Clear();
        return false;
    }
    Py_SET_SIZE(list, Py_SIZE(list) - 1);
    return true;
}

JUDGE_INLINE PyMethodDef *method_of(Builtin method) { return ((PyMethodDescrObject *)builtins[method])->d_method; }

static PyObject *pop_list(PyListObject *list) {
    Py_ssize_t length = Py_SIZE(list) - 1;
    if (length < 0) return NULL;
    if (length == 0 || length < list->allocated / 2) {
        return allocated(((PyCFunctionFast)method_of(BUILTIN_LIST_POP)->ml_meth)((PyObject *)list, NULL, 0));
    }
    Py_SET_SIZE(list, length);
    return list->ob_item[length];
}

// Adding to a deque that has a limit could drop an item.
static int push_deque(JudgeDeque *deque, PyObject *item, Builtin method) {
    return deque->maxlen < 0 && allocated(method_of(method)->ml_meth((PyObject *)deque, item)) != NULL;
}

static PyObject *pop_deque(PyObject *deque, Builtin method) {
    return Py_SIZE(deque) == 0 ? NULL : method_of(method)->ml_meth(deque, NULL);
}

static int truth_of(PyObject *object) {
    if (object == Py_None || PyBool_Check(object)) return object == Py_True;
    if (PyLong_CheckExact(object)) return !_PyLong_IsZero((PyLongObject *)object);
    PyTypeObject *type = Py_TYPE(object);
    bool has_bool = type->tp_as_number != NULL && type->tp_as_number->nb_bool != NULL;
    bool has_length = (type->tp_as_mapping != NULL && type->tp_as_mapping->mp_length != NULL)
        || (type->tp_as_sequence != NULL && type->tp_as_sequence->sq_length != NULL);
    if (!has_bool && !has_length) return true;
    return kind_of(object) == OTHER ? DECLINED : PyObject_IsTrue(object);
}

static int strings_compare(PyObject *left, PyObject *right, int comparison) {
    if (comparison == Py_EQ || comparison == Py_NE) return _PyUnicode_EQ(left, right) == (comparison == Py_EQ);
    return PyUnicode_RichCompare(left, right, comparison) == Py_True;
}

static void note_new_attribute(PyObject *owner, int index) {
    _PyDictValues_AddToInsertionOrder(_PyObject_InlineValues(owner), index);
}

static int64_t integer_power(int64_t base, int64_t exponent) {
    if (exponent < 0 || base == NO_WORD) return NO_WORD;
    int64_t result = 1;
    for (;;) {
        if ((exponent & 1) && !judge_product_fits(result, base)) return NO_WORD;
        if (exponent & 1) result *= base;
        if ((exponent >>= 1) == 0) return result;
        if (!judge_product_fits(base, base)) return NO_WORD;
        base *= base;
    }
}

// Not finite wherever Python would raise an exception or give a complex number.
static double real_power(double base, double exponent) { return pow(base, exponent); }
