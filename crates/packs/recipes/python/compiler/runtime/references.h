// Boxing numbers and dropping references, in ways that run no Python code.

#pragma once

// Compiled code cannot raise an exception wherever it boxes a number. So when memory ends, this is given up to let it
// go on, and the `MemoryError` comes at the end of the loop's round.
#define RESERVE_BYTES (16 << 10)
static void *reserve;

static void spend_reserve(void) {
    if (reserve == NULL) Py_FatalError("\nMemoryError");
    PyMem_RawFree(reserve);
    reserve = NULL;
    PyErr_Clear();
    PyThreadState_SetAsyncExc(_PyThreadState_GET()->thread_id, PyExc_MemoryError);
    running.countdown = 0;
}

// Each of these gives a new reference: to `object` if the number has one, and else to a new one.

static PyObject *box_integer(int64_t value, PyObject *object) {
    if (object != NULL) return Py_NewRef(object);
    while ((object = judge_int_new(value)) == NULL) spend_reserve();
    return object;
}

static PyObject *box_real(double value, PyObject *object) {
    if (object != NULL) return Py_NewRef(object);
    while ((object = PyFloat_FromDouble(value)) == NULL) spend_reserve();
    return object;
}

static PyObject *box_either(double value, int is_int, PyObject *object) {
    return is_int ? box_integer(value, object) : box_real(value, object);
}

// Objects whose last reference is dropped only once the frame is in order. Compiled code checks the count.
#define MOST_DYING 12
static PyObject *postponed[MOST_DYING];
static int postponed_count;

#define MOST_PLAIN_NESTING 4

static bool free_if_plain(PyObject *object, int nesting);

// Drops references as a container's own destructor would, the last first. It stops at one that might run code.
JUDGE_INLINE bool clear_if_plain(PyObject **items, Py_ssize_t count, int nesting) {
    while (count-- > 0) {
        PyObject *item = items[count];
        if (item == NULL || _Py_IsImmortal(item)) continue;
        if (item->ob_refcnt > 1) item->ob_refcnt--;
        else if (!free_if_plain(item, nesting + 1)) return false;
        items[count] = NULL;
    }
    return true;
}

static bool free_if_plain(PyObject *object, int nesting) {
    PyTypeObject *type = Py_TYPE(object);
    if (type == &PyLong_Type) {
        judge_int_free(object);
        return true;
    }
    bool is_plain;
    if (nesting > MOST_PLAIN_NESTING) {
        is_plain = false;
    } else if (type == &PyTuple_Type) {
        is_plain = clear_if_plain(((PyTupleObject *)object)->ob_item, Py_SIZE(object), nesting);
    } else if (type == &PyList_Type) {
        is_plain = clear_if_plain(((PyListObject *)object)->ob_item, Py_SIZE(object), nesting);
    } else if (type == &PyListIter_Type || type == &PyTupleIter_Type || type == &_PyUnicodeASCIIIter_Type) {
        is_plain = clear_if_plain(&((JudgeIterator *)object)->it_seq, 1, nesting);
    } else {
        is_plain =
            type == &PyFloat_Type || type == &PyUnicode_Type || type == &PyRangeIter_Type || type == &PyBytes_Type;
    }
    if (!is_plain) return false;
    object->ob_refcnt = 0;
    type->tp_dealloc(object);
    return true;
}

// For an object whose last reference has been dropped.
static void dispose(PyObject *object) {
    object->ob_refcnt = 1;
    if (!free_if_plain(object, 0)) postponed[postponed_count++] = object;
}

// The finalizers may run compiled code, which postpones others.
static void free_postponed(void) {
    PyObject *dying[MOST_DYING];
    int count = postponed_count;
    for (int i = 0; i < count; i++) dying[i] = postponed[i];
    postponed_count = 0;
    for (int i = 0; i < count; i++) Py_DECREF(dying[i]);
}

// Puts a new reference in a slot that may be empty.
JUDGE_INLINE void replace(PyObject **slot, PyObject *object) {
    PyObject *old = *slot;
    *slot = object;
    if (old != NULL && !_Py_IsImmortal(old) && --old->ob_refcnt == 0) dispose(old);
}

static void store_object(PyObject **slot, PyObject *object) { replace(slot, Py_NewRef(object)); }

// A number that nothing else refers to is overwritten, which no program can tell from its being freed and made again.

static Py_NO_INLINE void store_new_integer(PyObject **slot, int64_t value) { replace(slot, box_integer(value, NULL)); }

static void store_integer(PyObject **slot, int64_t value) {
    PyObject *old = *slot;
    bool is_unshared = old != NULL && old->ob_refcnt == 1 && PyLong_CheckExact(old);
    if (!is_unshared || !judge_int_overwrite((PyLongObject *)old, value)) store_new_integer(slot, value);
}

static void store_real(PyObject **slot, double value) {
    PyObject *old = *slot;
    if (old != NULL && old->ob_refcnt == 1 && PyFloat_CheckExact(old)) ((PyFloatObject *)old)->ob_fval = value;
    else replace(slot, box_real(value, NULL));
}

static void store_either(PyObject **slot, double value, int is_int) {
    is_int ? store_integer(slot, value) : store_real(slot, value);
}
