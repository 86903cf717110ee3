// Instructions in their general form, which may run any Python code. Compiled code *escapes* to these.
//
// Each takes the top of the frame's stack, where all values are owned, and the instruction's argument or name. It
// does what the interpreter would. It gives 0 if compiled code can go on, and else leaves the frame to the interpreter.

#pragma once

typedef enum {
    // The interpreter goes on, at `judge_next_unit` in the current frame.
    LEFT_TO_INTERPRETER,
    LEFT_WITH_EXCEPTION,
    // Another frame is now the current one, and compiled code may go on in it.
    LEFT_FOR_FRAME,
} Leaving;

static Leaving leaving;
_Py_CODEUNIT *judge_next_unit;

typedef struct {
    _PyInterpreterFrame *frame;
    Region *region;
} Suspended;

JUDGE_INLINE Suspended suspend(void) {
    if (running.region->unboxed_count != 0) write_back_from(0);
    return (Suspended){running.frame, running.region};
}

static Py_NO_INLINE int leave(_PyInterpreterFrame *frame, PyObject **top, _Py_CODEUNIT *next, Leaving how) {
    _PyFrame_SetStackPointer(frame, top);
    judge_next_unit = next;
    leaving = how;
    return 1;
}

static int raise_from(_PyInterpreterFrame *frame, PyObject **top) {
    return leave(frame, top, frame->instr_ptr + 1, LEFT_WITH_EXCEPTION);
}

// The interpreter does the instruction after all.
static int leave_undone(_PyInterpreterFrame *frame, PyObject **top) {
    // It may have an `EXTENDED_ARG`.
    PyCodeObject *code = _PyFrame_GetCode(frame);
    _Py_CODEUNIT *start = frame->instr_ptr;
    while (instruction_at(code, start) == NULL) start--;
    return leave(frame, top, start, LEFT_TO_INTERPRETER);
}

// A collection can wait for the end of the loop's round. Anything else needs the interpreter now.
JUDGE_INLINE bool reactivate(Suspended self) {
    uintptr_t breaker = _PyThreadState_GET()->eval_breaker;
    if (breaker != 0) {
        if (breaker != _PY_GC_SCHEDULED_BIT) return false;
        running.countdown = 0;
    }
    if (!activate(self.region, self.frame)) return false;
    if (self.region->unboxed_count == 0) return true;
    // Only through its frame object can a function's locals be changed from outside.
    bool are_locals_kept = unboxed.frame == self.frame && self.frame->frame_obj == NULL;
    return read_homes_from(are_locals_kept ? self.region->unboxed_in_frame : 0);
}

static _Py_CODEUNIT *unit_after(_PyInterpreterFrame *frame) {
    PyCodeObject *code = _PyFrame_GetCode(frame);
    return frame->instr_ptr + 1 + _PyOpcode_Caches[_Py_GetBaseOpcode(code, _PyInterpreterFrame_LASTI(frame))];
}

static Py_NO_INLINE int resume(_PyInterpreterFrame *frame, Region *region, PyObject **top) {
    return reactivate((Suspended){frame, region}) ? 0 : leave(frame, top, unit_after(frame), LEFT_TO_INTERPRETER);
}

// Ends an instruction whose operands, from `base` up, are gone.
JUDGE_INLINE int resume_with(Suspended self, PyObject **base, PyObject *result) {
    if (result == NULL) return raise_from(self.frame, base);
    *base = result;
    return resume(self.frame, self.region, base + 1);
}

JUDGE_INLINE int resume_unless(Suspended self, PyObject **base, bool failed) {
    return failed ? raise_from(self.frame, base) : resume(self.frame, self.region, base);
}

JUDGE_INLINE PyObject **drop(PyObject **top, int count) {
    for (int i = count; i > 0; i--) Py_DECREF(top[-i]);
    return top - count;
}

JUDGE_INLINE PyObject *bool_unless_failed(int truth) { return truth < 0 ? NULL : truth ? Py_True : Py_False; }

// `next` is where the interpreter would go on.
static int escape_finalizers(PyObject **top, _Py_CODEUNIT *next) {
    Suspended self = suspend();
    free_postponed();
    return reactivate(self) ? 0 : leave(self.frame, top, next, LEFT_TO_INTERPRETER);
}

static int escape_binary(PyObject **top, int operator) {
    Suspended self = suspend();
    return resume_with(self, top - 2, judge_binary(operator, top[-2], top[-1]));
}

// `s += t` for a local `s`. Without the variable's reference, the string can grow in place.
static int escape_append(PyObject **top, int operator, PyObject **local) {
    bool is_append = PyUnicode_CheckExact(top[-2]) && PyUnicode_CheckExact(top[-1]) && *local == top[-2];
    if (!is_append) return escape_binary(top, operator);
    Suspended self = suspend();
    PyObject *text = *local;
    Py_CLEAR(*local);
    PyUnicode_Append(&text, top[-1]);
    *local = Py_XNewRef(text);
    return resume_with(self, drop(top, 1) - 1, text);
}

static int escape_negative(PyObject **top, int unused) {
    Suspended self = suspend();
    PyObject *result = PyNumber_Negative(top[-1]);
    return resume_with(self, drop(top, 1), result);
}

static int escape_to_bool(PyObject **top, int unused) {
    Suspended self = suspend();
    int truth = PyObject_IsTrue(top[-1]);
    return resume_with(self, drop(top, 1), bool_unless_failed(truth));
}

// Whether `COMPARE_OP` with this argument turns its result into a bool, and which comparison it makes.
#define COMPARES_TO_BOOL(argument) ((argument) & 16)
#define COMPARISON(argument) ((argument) >> 5)

static int escape_compare(PyObject **top, int argument) {
    Suspended self = suspend();
    PyObject *result = PyObject_RichCompare(top[-2], top[-1], COMPARISON(argument));
    top = drop(top, 2);
    if (result != NULL && COMPARES_TO_BOOL(argument) && !PyBool_Check(result)) {
        Py_SETREF(result, bool_unless_failed(PyObject_IsTrue(result)));
    }
    return resume_with(self, top, result);
}

static int escape_contains(PyObject **top, int is_inverted) {
    Suspended self = suspend();
    int found = PySequence_Contains(top[-1], top[-2]);
    return resume_with(self, drop(top, 2), bool_unless_failed(found < 0 ? found : found ^ is_inverted));
}

static int escape_subscript(PyObject **top, int unused) {
    Suspended self = suspend();
    PyObject *result = PyObject_GetItem(top[-2], top[-1]);
    return resume_with(self, drop(top, 2), result);
}

static int escape_store_subscript(PyObject **top, int unused) {
    Suspended self = suspend();
    bool failed = PyObject_SetItem(top[-2], top[-1], top[-3]) < 0;
    return resume_unless(self, drop(top, 3), failed);
}

static int escape_delete_subscript(PyObject **top, int unused) {
    Suspended self = suspend();
    bool failed = PyObject_DelItem(top[-2], top[-1]) < 0;
    return resume_unless(self, drop(top, 2), failed);
}

JUDGE_INLINE bool read_bound(PyObject *bound, Py_ssize_t *index) {
    if (bound == Py_None) return true;
    if (!PyLong_CheckExact(bound) || !_PyLong_IsCompact((PyLongObject *)bound)) return false;
    *index = _PyLong_CompactValue((PyLongObject *)bound);
    return true;
}

static PyObject *slice_of(PyObject *sequence, PyObject *from, PyObject *to) {
    Py_ssize_t start = 0, stop = PY_SSIZE_T_MAX;
    bool is_list = PyList_CheckExact(sequence);
    if ((is_list || PyUnicode_CheckExact(sequence)) && read_bound(from, &start) && read_bound(to, &stop)) {
        Py_ssize_t whole = is_list ? Py_SIZE(sequence) : PyUnicode_GET_LENGTH(sequence);
        Py_ssize_t length = PySlice_AdjustIndices(whole, &start, &stop, 1);
        return (is_list ? PyList_GetSlice : PyUnicode_Substring)(sequence, start, start + length);
    }
    PyObject *slice = PySlice_New(from, to, NULL), *result = slice ? PyObject_GetItem(sequence, slice) : NULL;
    Py_XDECREF(slice);
    return result;
}

static int escape_slice(PyObject **top, int unused) {
    Suspended self = suspend();
    PyObject *result = slice_of(top[-3], top[-2], top[-1]);
    return resume_with(self, drop(drop(top, 2), 1), result);
}

static int escape_store_slice(PyObject **top, int unused) {
    Suspended self = suspend();
    PyObject *slice = PySlice_New(top[-2], top[-1], NULL);
    bool failed = slice == NULL || PyObject_SetItem(top[-3], slice, top[-4]) < 0;
    Py_XDECREF(slice);
    return resume_unless(self, drop(drop(top, 2), 2), failed);
}

static int escape_build_slice(PyObject **top, int count) {
    Suspended self = suspend();
    PyObject *slice = PySlice_New(top[-count], top[1 - count], count == 3 ? top[-1] : NULL);
    return resume_with(self, drop(top, count), slice);
}

static int escape_build_dict(PyObject **top, int count) {
    Suspended self = suspend();
    PyObject **pairs = top - 2 * count, *dict = _PyDict_FromItems(pairs, 2, pairs + 1, 2, count);
    return resume_with(self, drop(top, 2 * count), dict);
}

// The interpreter has its own words for what is not iterable.
static int escape_extend(PyObject **top, int distance) {
    Suspended self = suspend();
    if (Py_TYPE(top[-1])->tp_iter == NULL) return leave_undone(self.frame, top);
    bool failed = _PyList_Extend((PyListObject *)top[-1 - distance], top[-1]) == NULL;
    return resume_unless(self, drop(top, 1), failed);
}

static int escape_intrinsic(PyObject **top, int number) {
    Suspended self = suspend();
    PyObject *result = _PyIntrinsics_UnaryFunctions[number].func(_PyThreadState_GET(), top[-1]);
    return resume_with(self, drop(top, 1), result);
}

static int escape_make_function(PyObject **top, int unused) {
    Suspended self = suspend();
    PyObject *function = PyFunction_New(top[-1], self.frame->f_globals);
    if (function != NULL) _PyFunction_SetVersion((PyFunctionObject *)function, ((PyCodeObject *)top[-1])->co_version);
    return resume_with(self, drop(top, 1), function);
}

static int escape_set_closure(PyObject **top, int unused) {
    ((PyFunctionObject *)top[-1])->func_closure = top[-2];
    return resume_with(suspend(), top - 2, top[-1]);
}

static int escape_build_string(PyObject **top, int count) {
    Suspended self = suspend();
    PyObject *text = _PyUnicode_JoinArray(&_Py_STR(empty), top - count, count);
    return resume_with(self, drop(top, count), text);
}

static int escape_format(PyObject **top, int unused) {
    Suspended self = suspend();
    PyObject *text = PyLong_CheckExact(top[-1]) ? PyLong_Type.tp_repr(top[-1]) : PyObject_Format(top[-1], NULL);
    return resume_with(self, drop(top, 1), text);
}

static int escape_format_with_spec(PyObject **top, int unused) {
    Suspended self = suspend();
    PyObject *text = PyObject_Format(top[-2], top[-1]);
    return resume_with(self, drop(top, 2), text);
}

static int escape_set_add(PyObject **top, int distance) {
    Suspended self = suspend();
    bool failed = PySet_Add(top[-1 - distance], top[-1]) < 0;
    return resume_unless(self, drop(top, 1), failed);
}

static int escape_map_add(PyObject **top, int distance) {
    Suspended self = suspend();
    bool failed = _PyDict_SetItem_Take2((PyDictObject *)top[-2 - distance], top[-2], top[-1]) < 0;
    return resume_unless(self, top - 2, failed);
}

static int escape_unpack(PyObject **top, int count) {
    Suspended self = suspend();
    PyObject *iterable = *--top;
    bool failed = !_PyEval_UnpackIterable(_PyThreadState_GET(), iterable, count, -1, top + count);
    Py_DECREF(iterable);
    return resume_unless(self, failed ? top : top + count, failed);
}

static int escape_get_iterator(PyObject **top, int unused) {
    Suspended self = suspend();
    PyObject *iterator = PyObject_GetIter(top[-1]);
    return resume_with(self, drop(top, 1), iterator);
}

// Drops the iterator, and leaves null where the item would be.
JUDGE_INLINE int end_loop(Suspended self, PyObject **top, _Py_CODEUNIT *after_loop) {
    *top = NULL;
    top = drop(top, 1);
    return reactivate(self) ? 0 : leave(self.frame, top, after_loop, LEFT_TO_INTERPRETER);
}

static int escape_next(PyObject **top, _Py_CODEUNIT *after_loop) {
    Suspended self = suspend();
    PyObject *item = Py_TYPE(top[-1])->tp_iternext(top[-1]);
    if (item != NULL || (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_StopIteration))) {
        return resume_with(self, top, item);
    }
    PyErr_Clear();
    return end_loop(self, top, after_loop);
}

static int escape_attribute(PyObject **top, PyObject *name) {
    Suspended self = suspend();
    PyObject *attribute = PyObject_GetAttr(top[-1], name);
    return resume_with(self, drop(top, 1), attribute);
}

static int escape_method(PyObject **top, PyObject *name) {
    Suspended self = suspend();
    PyObject *owner = top[-1], *method = NULL;
    if (!_PyObject_GetMethod(owner, name, &method)) Py_CLEAR(owner);
    if (method == NULL) return raise_from(self.frame, top - 1);
    top[-1] = method, top[0] = owner;
    return resume(self.frame, self.region, top + 1);
}

static int escape_store_attribute(PyObject **top, PyObject *name) {
    Suspended self = suspend();
    bool failed = PyObject_SetAttr(top[-1], name, top[-2]) < 0;
    return resume_unless(self, drop(top, 2), failed);
}
