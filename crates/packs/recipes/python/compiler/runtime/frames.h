// Calls to functions, classes and generators.
//
// A compiled callee runs inside the helper, but its frame is linked as in the interpreter. So whenever it cannot go on,
// all its callers simply return to the dispatcher, and are entered again later. That also bounds the engine's stack.

#pragma once

// So many fit the stack of a browser that cannot give a guest another.
#define MOST_NESTED_CALLS 50
static int nested_calls;

// The interpreter knows what to do at the limit of recursion.
JUDGE_INLINE bool is_near_recursion_limit(void) { return _PyThreadState_GET()->py_recursion_remaining <= 2; }

JUDGE_INLINE void link_frame(_PyInterpreterFrame *callee) {
    PyThreadState *thread = _PyThreadState_GET();
    callee->previous = thread->current_frame;
    thread->current_frame = callee;
    thread->py_recursion_remaining--;
}

JUDGE_INLINE void wait_at(_PyInterpreterFrame *caller, PyObject **top, int return_offset) {
    _PyFrame_SetStackPointer(caller, top);
    caller->return_offset = return_offset;
}

// Sets up the cells that a function may begin with, and gives the unit to go on at.
JUDGE_INLINE _Py_CODEUNIT *begin_function_frame(_PyInterpreterFrame *frame) {
    _Py_CODEUNIT *next = frame->instr_ptr;
    if (next->op.code == COPY_FREE_VARS) {
        PyObject *closure = ((PyFunctionObject *)frame->f_funcobj)->func_closure;
        PyObject **cells = _PyFrame_Stackbase(frame) - next->op.arg;
        for (int i = 0; i < next->op.arg; i++) cells[i] = Py_NewRef(PyTuple_GET_ITEM(closure, i));
        next++;
    }
    for (; next->op.code == MAKE_CELL; next++) {
        PyObject **local = &frame->localsplus[next->op.arg], *cell = allocated(PyCell_New(*local));
        if (cell == NULL) break;
        Py_XSETREF(*local, cell);
    }
    return next;
}

// Does a `RETURN_GENERATOR` for a frame that has not been linked. If there is no memory, the interpreter will fail at it.
static Py_NO_INLINE PyObject *make_generator(_PyInterpreterFrame *frame, _Py_CODEUNIT *unit) {
    PyGenObject *generator = (PyGenObject *)allocated(_Py_MakeCoro((PyFunctionObject *)frame->f_funcobj));
    if (generator == NULL) return NULL;
    _PyInterpreterFrame *own = (_PyInterpreterFrame *)generator->gi_iframe;
    frame->instr_ptr = unit + 1;
    _PyFrame_Copy(frame, own);
    own->owner = FRAME_OWNED_BY_GENERATOR;
    generator->gi_frame_state = FRAME_CREATED;
    _PyThreadState_PopFrame(_PyThreadState_GET(), frame);
    return (PyObject *)generator;
}

// Makes a frame the current one and runs it, if it is compiled. It says how that ended.
JUDGE_INLINE int run_callee(_PyInterpreterFrame *callee, _Py_CODEUNIT *first) {
    link_frame(callee);
    Instruction *entry = nested_calls < MOST_NESTED_CALLS ? prepare_entry_at(callee, first) : NULL;
    if (entry == NULL) {
        switch_to(first);
        return ENDED_IN_HELPER;
    }
    nested_calls++;
    int ending = run_entry(callee, entry);
    nested_calls--;
    return ending;
}

JUDGE_INLINE int resume_caller(Suspended self, PyObject **base, PyObject *value) {
    *base = value;
    self.frame->stacktop = -1;
    return reactivate(self) ? 0 : leave(self.frame, base + 1, unit_after(self.frame), LEFT_TO_INTERPRETER);
}

JUDGE_INLINE bool takes_exactly(PyCodeObject *code, int count) {
    return (code->co_flags & (CO_VARKEYWORDS | CO_VARARGS | CO_OPTIMIZED)) == CO_OPTIMIZED
        && code->co_kwonlyargcount == 0 && code->co_argcount == count;
}

// It uses up the references to the function and its arguments.
JUDGE_INLINE _PyInterpreterFrame *push_frame(PyFunctionObject *function, PyObject **arguments, int count,
                                             PyObject *names) {
    PyThreadState *thread = _PyThreadState_GET();
    PyCodeObject *code = (PyCodeObject *)function->func_code;
    if (names == NULL && takes_exactly(code, count) && _PyThreadState_HasStackSpace(thread, code->co_framesize)) {
        _PyInterpreterFrame *frame = (_PyInterpreterFrame *)thread->datastack_top;
        int length = code->co_nlocalsplus;
        thread->datastack_top += code->co_framesize;
        _PyFrame_Initialize(frame, function, NULL, code, length);
        // As one loop it does not become a call to fill or copy memory, which is slow for so little.
        for (int i = 0; i < length; i++) frame->localsplus[i] = i < count ? arguments[i] : NULL;
        return frame;
    }
    PyObject *locals = code->co_flags & CO_OPTIMIZED ? NULL : Py_NewRef(function->func_globals);
    return _PyEvalFramePushAndInit(thread, function, locals, arguments, count - (names ? Py_SIZE(names) : 0), names);
}

// Calls the commonest kinds of C function directly, as the interpreter's specialised instructions do.
JUDGE_INLINE PyObject *call_other(PyObject *callee, PyObject **arguments, int count) {
    PyMethodDef *definition = NULL;
    PyObject *self = NULL;
    int first = 0;
    if (PyCFunction_CheckExact(callee)) {
        definition = ((PyCFunctionObject *)callee)->m_ml, self = PyCFunction_GET_SELF(callee);
    } else if (Py_IS_TYPE(callee, &PyMethodDescr_Type) && count > 0 && Py_IS_TYPE(arguments[0], PyDescr_TYPE(callee))) {
        definition = ((PyMethodDescrObject *)callee)->d_method, self = arguments[first++];
    }
    int flags = definition ? definition->ml_flags : 0, rest = count - first;
    if (flags == METH_O && rest == 1) return definition->ml_meth(self, arguments[first]);
    if (flags == METH_NOARGS && rest == 0) return definition->ml_meth(self, NULL);
    if (flags == METH_FASTCALL) return ((PyCFunctionFast)definition->ml_meth)(self, arguments + first, rest);
    if (flags == (METH_FASTCALL | METH_KEYWORDS)) {
        return ((PyCFunctionFastWithKeywords)definition->ml_meth)(self, arguments + first, rest, NULL);
    }
    return PyObject_Vectorcall(callee, arguments, count | PY_VECTORCALL_ARGUMENTS_OFFSET, NULL);
}

// Each of these is given the place of the callee, which its first argument or null and then the others follow.

JUDGE_INLINE int call_function(Suspended self, PyObject **base, PyObject **arguments, int count, PyObject *names) {
    _PyInterpreterFrame *frame = push_frame((PyFunctionObject *)*base, arguments, count, names);
    Py_XDECREF(names);
    if (frame == NULL) return raise_from(self.frame, base);
    _Py_CODEUNIT *first = begin_function_frame(frame);
    if (first->op.code == RETURN_GENERATOR && (_PyFrame_GetCode(frame)->co_flags & CO_GENERATOR)) {
        PyObject *generator = make_generator(frame, first);
        if (generator != NULL) return resume_with(self, base, generator);
    }
    wait_at(self.frame, base, names ? CALL_KW_LENGTH : CALL_LENGTH);
    int ending = run_callee(frame, first);
    return ending == ENDED_BY_RETURN ? resume_caller(self, base, finish_return(frame)) : conclude(ending);
}

// `names` is a constant of the code, or null.
static Py_NO_INLINE int call_any(_PyInterpreterFrame *frame, Region *region, PyObject **base, int count,
                                 PyObject *names) {
    Suspended self = {frame, region};
    if (is_near_recursion_limit()) return leave_undone(frame, base + 2 + count + (names != NULL));
    if (base[1] == NULL && PyMethod_Check(base[0])) {
        base[1] = Py_NewRef(PyMethod_GET_SELF(base[0]));
        Py_SETREF(base[0], Py_NewRef(PyMethod_GET_FUNCTION(base[0])));
    }
    PyObject *callee = base[0], **arguments = base + 2;
    if (base[1] != NULL) arguments--, count++;
    if (PyFunction_Check(callee)) return call_function(self, base, arguments, count, names);
    size_t positional = count - (names ? Py_SIZE(names) : 0);
    PyObject *result = PyObject_Vectorcall(callee, arguments, positional | PY_VECTORCALL_ARGUMENTS_OFFSET, names);
    Py_XDECREF(names);
    Py_DECREF(callee);
    drop(arguments + count, count);
    return resume_with(self, base, result);
}

static int escape_call(PyObject **top, int count) {
    Suspended self = suspend();
    PyObject **base = top - count - 2;
    if (!PyFunction_Check(*base) || is_near_recursion_limit())
        return call_any(self.frame, self.region, base, count, NULL);
    count += base[1] != NULL;
    return call_function(self, base, top - count, count, NULL);
}

static int escape_call_with_names(PyObject **top, int count) {
    Suspended self = suspend();
    return call_any(self.frame, self.region, top - count - 3, count, top[-1]);
}

// For a call that has not yet met a Python function. The interpreter makes the first such call, so the profile has it.
static int escape_call_to_c(PyObject **top, int count) {
    Suspended self = suspend();
    PyObject **base = top - count - 2, *callee = base[0];
    if (PyFunction_Check(callee) || PyMethod_Check(callee)) return leave_undone(self.frame, top);
    count += base[1] != NULL;
    PyObject *result = call_other(callee, top - count, count);
    Py_DECREF(callee);
    drop(top, count);
    return resume_with(self, base, result);
}

// The code of a frame that stands between a class's caller and its `__init__`, and gives the new object.
extern const struct _PyCode_DEF(8) _Py_InitCleanup;

// The interpreter has found a class of this version to need no more than its `__init__`.
static int escape_instantiate(PyObject **top, int count, uint32_t class_version) {
    PyThreadState *thread = _PyThreadState_GET();
    Suspended self = suspend();
    PyObject **base = top - count - 2, *class = *base;
    bool is_expected =
        base[1] == NULL && PyType_Check(class) && ((PyTypeObject *)class)->tp_version_tag == class_version;
    PyFunctionObject *init = is_expected ? (PyFunctionObject *)((PyHeapTypeObject *)class)->_spec_cache.init : NULL;
    PyCodeObject *code = init ? (PyCodeObject *)init->func_code : NULL;
    bool is_simple = code != NULL && takes_exactly(code, count + 1) && !is_near_recursion_limit()
        && _PyThreadState_HasStackSpace(thread, code->co_framesize + _Py_InitCleanup.co_framesize);
    if (!is_simple) return leave_undone(self.frame, top);
    if ((base[1] = _PyType_NewManagedObject((PyTypeObject *)class)) == NULL) return raise_from(self.frame, top);
    Py_DECREF(class);
    wait_at(self.frame, base, CALL_LENGTH);
    _PyInterpreterFrame *between = _PyFrame_PushTrampolineUnchecked(thread, (PyCodeObject *)&_Py_InitCleanup, 1);
    PyObject *instance = between->localsplus[0] = Py_NewRef(base[1]);
    link_frame(between);
    _PyInterpreterFrame *frame = push_frame((PyFunctionObject *)Py_NewRef(init), base + 1, count + 1, NULL);
    int ending = run_callee(frame, begin_function_frame(frame));
    if (ending != ENDED_BY_RETURN || _PyFrame_StackPeek(frame) != Py_None) return conclude(ending);
    finish_return(frame);
    between->stacktop = 0;
    pop_frame(thread, between);
    return resume_caller(self, base, instance);
}

static int escape_resume_generator(PyObject **top, _Py_CODEUNIT *after_loop) {
    PyThreadState *thread = _PyThreadState_GET();
    Suspended self = suspend();
    PyGenObject *generator = (PyGenObject *)top[-1];
    if (!PyGen_CheckExact(generator) || generator->gi_frame_state >= FRAME_EXECUTING || is_near_recursion_limit()) {
        return leave_undone(self.frame, top);
    }
    _PyInterpreterFrame *frame = (_PyInterpreterFrame *)generator->gi_iframe;
    _PyFrame_StackPush(frame, Py_None);
    generator->gi_frame_state = FRAME_EXECUTING;
    generator->gi_exc_state.previous_item = thread->exc_info;
    thread->exc_info = &generator->gi_exc_state;
    wait_at(self.frame, top, after_loop - LOOP_END_LENGTH - self.frame->instr_ptr);
    int ending = run_callee(frame, frame->instr_ptr);
    if (ending == ENDED_BY_YIELD) return resume_caller(self, top, finish_yield(frame));
    if (ending != ENDED_BY_RETURN) return conclude(ending);
    Py_DECREF(finish_return(frame));
    self.frame->stacktop = -1;
    return end_loop(self, top, after_loop);
}

// How C code runs a frame, as for a sort's key or a generator in `sum`. The interpreter comes in only if it is needed.
PyObject *judge_evaluate(PyThreadState *thread, _PyInterpreterFrame *frame, int throws) {
    bool may_be_compiled = _PyFrame_GetCode(frame)->judge_profile != NULL && !throws && !is_near_recursion_limit();
    if (!may_be_compiled) return _PyEval_EvalFrameDefault(thread, frame, throws);
    int ending = run_callee(frame, begin_function_frame(frame));
    if (ending == ENDED_BY_RETURN) return finish_return(frame);
    if (ending == ENDED_BY_YIELD) return finish_yield(frame);
    conclude(ending);
    if (leaving == LEFT_WITH_EXCEPTION) return _PyEval_EvalFrameDefault(thread, frame, JUDGE_TAKE_OVER_EXCEPTION);
    // The interpreter begins as it does for a call.
    thread->current_frame->instr_ptr = judge_next_unit;
    thread->py_recursion_remaining++;
    return _PyEval_EvalFrameDefault(thread, frame, JUDGE_TAKE_OVER);
}
