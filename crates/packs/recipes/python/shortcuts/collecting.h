// The collector visits the items of lists and tuples with no indirect call, since most of them are only numbers.

#pragma once

// In the order of those types' own functions.
static inline __attribute__((always_inline)) void judge_traverse(PyObject *container, visitproc visit, void *argument) {
    if (!PyList_CheckExact(container) && !PyTuple_CheckExact(container)) {
        Py_TYPE(container)->tp_traverse(container, visit, argument);
        return;
    }
    PyObject **items = PySequence_Fast_ITEMS(container);
    for (Py_ssize_t i = Py_SIZE(container); --i >= 0;) {
        if (items[i] != NULL && PyType_IS_GC(Py_TYPE(items[i]))) visit(items[i], argument);
    }
}
