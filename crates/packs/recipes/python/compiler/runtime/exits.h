// Restores the frame at an exit.

#pragma once

// A browser can swap in optimised machine code only when a function is called again.
#define ROUNDS_BETWEEN_EXITS 50000
// Fewer misses than this are no reason to compile again.
#define NOTABLE_MISSES 16

// A new reference to what a value stood for at a checkpoint. Unboxed variables have been written back.
static PyObject *restore_value(const Value *value, int position) {
    Number number = running.spills[position].number;
    PyObject *object = value->source == BORROWED ? running.spills[position].object : NULL;
    if (value->source == CONSTANT) return Py_XNewRef(value->constant);
    if (value->source == IN_VARIABLE) return Py_NewRef(*home_of(&running.region->variables[value->variable]));
    switch (value->form) {
    case AS_INTEGER: return box_integer(number.integer, object);
    case AS_REAL: return box_real(number.real, object);
    case AS_EITHER: return box_either(number.real, running.spills[position].flag, object);
    case AS_TRUTH: return running.spills[position].flag ? Py_True : Py_False;
    default: return Py_NewRef(object);
    }
}

static void note_exit(Profile *profile, const Exit *exit) {
    Instruction *culprit = &profile->instructions[exit->culprit];
    if (exit->reason == EXIT_TO_FINALIZE) culprit->runs_finalizers = profile->has_news = true;
    if (exit->reason == EXIT_MISSED && ++culprit->misses >= NOTABLE_MISSES) profile->has_news = true;
    if (running.countdown < 0) running.countdown = ROUNDS_BETWEEN_EXITS;
}

// The interpreter cannot begin in the middle of a pair.
static PyObject **finish_pair(const Instruction *half, _PyInterpreterFrame *frame, PyObject **top) {
    PyObject **local = &frame->localsplus[half->argument];
    if (half->opcode == LOAD_FAST) *top++ = Py_XNewRef(*local);
    else Py_XSETREF(*local, *--top);
    return top;
}

static Py_NO_INLINE int take_exit(const Exit *exit) {
    Suspended self = suspend();
    PyCodeObject *code = _PyFrame_GetCode(self.frame);
    Instruction *instructions = code->judge_profile->instructions, *next = &instructions[exit->checkpoint];
    PyObject **stack = _PyFrame_Stackbase(self.frame), **top = stack + exit->depth;
    for (int position = 0; position < exit->depth; position++) {
        const Value *value = &self.region->values[exit->first_value + position];
        if (value->source != OWNED) stack[position] = restore_value(value, position);
    }
    note_exit(code->judge_profile, exit);
    self.frame->instr_ptr = _PyCode_CODE(code) + instructions[exit->culprit].offset;
    free_postponed();
    if (next->is_second_half) top = finish_pair(next++, self.frame, top);
    return leave(self.frame, top, _PyCode_CODE(code) + next->start, LEFT_TO_INTERPRETER);
}
