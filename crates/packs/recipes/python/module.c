// The built-in module `_judge`: what `_launch` cannot do, or not cheaply, in Python.

#include "compiler/hooks.h"
#include "pycore_gc.h"

// What `len` gives for an object whose length just failed, if that is only because it needs more than 32 bits.
PyObject *judge_wide_length(PyObject *object) {
    if (!PyErr_ExceptionMatches(PyExc_OverflowError)) return NULL;
    PyErr_Clear();
    return PyRange_Check(object) ? judge_range_length(object) : PyObject_CallMethod(object, "__len__", NULL);
}

// The objects made since the snapshot that have something to do when they die, roughly oldest first.
static PyObject *finalizable(PyObject *module, PyObject *unused) {
    PyObject *found = PyList_New(0);
    struct gc_generation *generations = _PyInterpreterState_GET()->gc.generations;
    for (int age = NUM_GENERATIONS - 1; age >= 0 && found != NULL; age--) {
        PyGC_Head *head = &generations[age].head;
        for (PyGC_Head *link = _PyGCHead_NEXT(head); link != head; link = _PyGCHead_NEXT(link)) {
            PyObject *object = _Py_FROM_GC(link);
            if (Py_TYPE(object)->tp_finalize != NULL && PyList_Append(found, object) < 0) return NULL;
        }
    }
    return found;
}

static PyObject *finalize(PyObject *module, PyObject *object) {
    PyObject_CallFinalizer(object);
    Py_RETURN_NONE;
}

static PyObject *call_either(PyObject *pair, PyObject *const *args, Py_ssize_t count, PyObject *names) {
    PyObject *result = PyObject_Vectorcall(PyTuple_GET_ITEM(pair, 0), args, count, names);
    if (result != NULL || !PyErr_ExceptionMatches(PyExc_OverflowError)) return result;
    PyErr_Clear();
    return PyObject_Vectorcall(PyTuple_GET_ITEM(pair, 1), args, count, names);
}

// `either(fast, wide)` is a function that calls `fast`, and `wide` instead if that overflows.
static PyObject *either(PyObject *module, PyObject *pair) {
    PyObject *fast, *wide;
    if (!PyArg_ParseTuple(pair, "O!O", &PyCFunction_Type, &fast, &wide)) return NULL;
    // A function keeps pointing at its definition, so this is never freed.
    PyMethodDef *definition = PyMem_Malloc(sizeof *definition);
    if (definition == NULL) return PyErr_NoMemory();
    const char *name = ((PyCFunctionObject *)fast)->m_ml->ml_name;
    *definition = (PyMethodDef){name, _PyCFunction_CAST(call_either), METH_FASTCALL | METH_KEYWORDS};
    return PyCFunction_New(definition, pair);
}

// With "always", code is compiled as soon as it has run once. That is for tests.
static PyObject *compile_when(PyObject *module, PyObject *word) {
    const char *words[] = {[JUDGE_NEVER] = "never", [JUDGE_WHEN_HOT] = "hot", [JUDGE_ALWAYS] = "always"};
    for (size_t when = 0; when < Py_ARRAY_LENGTH(words); when++) {
        if (!PyUnicode_Check(word) || !PyUnicode_EqualToUTF8(word, words[when])) continue;
        judge_compile_when(when);
        Py_RETURN_NONE;
    }
    return PyErr_Format(PyExc_ValueError, "expected 'never', 'hot' or 'always', not %R", word);
}

static PyObject *compiled_count(PyObject *module, PyObject *unused) { return PyLong_FromLong(judge_compiled_count); }

static PyMethodDef functions[] = {
    {"compile_when", compile_when, METH_O},
    {"compiled_count", compiled_count, METH_NOARGS},
    {"finalizable", finalizable, METH_NOARGS},
    {"finalize", finalize, METH_O},
    {"either", either, METH_VARARGS},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_judge", .m_methods = functions};

PyObject *PyInit__judge(void) { return PyModuleDef_Init(&definition); }
