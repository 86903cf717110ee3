// Enters compiled code, and follows it from frame to frame.

#pragma once

JUDGE_INLINE bool prepare_entry(Region *region, _PyInterpreterFrame *frame) {
    // Something is pending, or a tracer has been set.
    if (_PyThreadState_GET()->eval_breaker != 0) return false;
    if (frame->f_builtins != (PyObject *)builtin_names || !PyDict_CheckExact(frame->f_globals)) return false;
    if (region->uses_names && frame->f_locals != frame->f_globals) return false;
    return activate(region, frame) && (region->unboxed_count == 0 || read_homes_from(0));
}

// The instruction at this unit of a frame, if compiled code is now ready to be entered there.
JUDGE_INLINE Instruction *prepare_entry_at(_PyInterpreterFrame *frame, _Py_CODEUNIT *unit) {
    PyCodeObject *code = _PyFrame_GetCode(frame);
    Instruction *entry = code->judge_profile != NULL ? instruction_at(code, unit) : NULL;
    return entry != NULL && entry->region != NULL && prepare_entry(entry->region, frame) ? entry : NULL;
}

JUDGE_INLINE int run_entry(_PyInterpreterFrame *frame, const Instruction *entry) {
    frame->stacktop = -1;
    return entry->region->function(frame, entry->entry);
}

JUDGE_INLINE int switch_to(_Py_CODEUNIT *next) {
    judge_next_unit = next;
    leaving = LEFT_FOR_FRAME;
    return 1;
}

// The usual case of `_PyEval_FrameClearAndPop`.
JUDGE_INLINE void pop_frame(PyThreadState *thread, _PyInterpreterFrame *frame) {
    thread->py_recursion_remaining++;
    thread->current_frame = frame->previous;
    bool is_simple = frame->owner == FRAME_OWNED_BY_THREAD && frame->frame_obj == NULL && frame->f_locals == NULL
        && (PyObject **)frame != thread->datastack_chunk->data;
    if (!is_simple) return _PyEval_FrameClearAndPop(thread, frame);
    for (int i = 0, count = frame->stacktop; i < count; i++) Py_XDECREF(frame->localsplus[i]);
    Py_DECREF(frame->f_funcobj);
    Py_DECREF(frame->f_executable);
    thread->datastack_top = (PyObject **)frame;
}

// Each of these ends the running frame's turn, makes its caller the current frame, and gives the value.

JUDGE_INLINE PyObject *finish_return(_PyInterpreterFrame *frame) {
    Region *region = running.region;
    // The locals are about to go, unless a frame object keeps them.
    if (region->unboxed_count != 0) write_back_from(frame->frame_obj == NULL ? region->unboxed_in_frame : 0);
    PyObject *value = _PyFrame_StackPop(frame);
    pop_frame(_PyThreadState_GET(), frame);
    return value;
}

JUDGE_INLINE PyObject *finish_yield(_PyInterpreterFrame *frame) {
    PyThreadState *thread = _PyThreadState_GET();
    PyGenObject *generator = _PyFrame_GetGenerator(suspend().frame);
    bool is_delegating = frame->instr_ptr++->op.arg;
    generator->gi_frame_state = FRAME_SUSPENDED + is_delegating;
    thread->exc_info = generator->gi_exc_state.previous_item;
    generator->gi_exc_state.previous_item = NULL;
    thread->py_recursion_remaining++;
    thread->current_frame = frame->previous;
    frame->previous = NULL;
    return _PyFrame_StackPop(frame);
}

// From a call to the instruction after it, in code units.
#define CALL_LENGTH (1 + INLINE_CACHE_ENTRIES_CALL)
#define CALL_KW_LENGTH 1
#define ITERATION_LENGTH (1 + INLINE_CACHE_ENTRIES_FOR_ITER)

// Acts on how the running frame's function has ended, and sets `leaving`.
static int conclude(int ending) {
    if (ending == ENDED_IN_HELPER) return 1;
    if (ending > 0) return take_exit(&running.region->exits[ending - 1]);
    _PyInterpreterFrame *frame = running.frame, *caller = frame->previous;
    PyObject *value = ending == ENDED_BY_RETURN ? finish_return(frame) : finish_yield(frame);
    _PyFrame_StackPush(caller, value);
    return switch_to(caller->instr_ptr + (ending == ENDED_BY_RETURN ? caller->return_offset : ITERATION_LENGTH));
}

// The interpreter will not show the first instruction that it runs.
static Py_NO_INLINE void record_next(_PyInterpreterFrame *frame) {
    PyCodeObject *code = _PyFrame_GetCode(frame);
    Instruction *next = code->judge_profile != NULL ? instruction_at(code, judge_next_unit) : NULL;
    if (next != NULL) record(code->judge_profile, next, frame, frame->localsplus + frame->stacktop);
}

// For an entry that is prepared. It returns when the interpreter is needed.
JUDGE_INLINE JudgeOutcome run_compiled(_PyInterpreterFrame *frame, Instruction *entry) {
    do {
        conclude(run_entry(frame, entry));
        if (leaving == LEFT_WITH_EXCEPTION) return JUDGE_RAISED;
        frame = _PyThreadState_GET()->current_frame;
        if (frame->owner == FRAME_OWNED_BY_CSTACK) return JUDGE_MOVED;
    } while (leaving == LEFT_FOR_FRAME && (entry = prepare_entry_at(frame, judge_next_unit)) != NULL);
    record_next(frame);
    return JUDGE_MOVED;
}
