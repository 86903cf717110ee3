// What the interpreter knows of the compiler.
//
// A code object gains heat as it runs. Once it is warm, each instruction that the interpreter is about to run goes to
// `judge_observe` first, which profiles it, compiles, and enters compiled code.

#pragma once

#include "pycore_frame.h"

// Added to an opcode, this matches no case of the interpreter's switch.
#define JUDGE_OBSERVED 256
// The heat of one call. A round of a loop counts as many as the loop has code units.
#define JUDGE_CALL_HEAT 64

typedef enum {
    // The interpreter runs the instruction.
    JUDGE_GO_ON,
    // The same, and it stops showing this frame's instructions.
    JUDGE_COLD,
    // Compiled code has run. The current frame goes on at `judge_next_unit`.
    JUDGE_MOVED,
    // The same, but the instruction before that has raised an exception.
    JUDGE_RAISED,
} JudgeOutcome;

// In place of the interpreter's `throwflag`: compiled code has begun the frame, and the current one is to go on.
enum { JUDGE_TAKE_OVER = 2, JUDGE_TAKE_OVER_EXCEPTION };

typedef enum { JUDGE_NEVER, JUDGE_WHEN_HOT, JUDGE_ALWAYS } JudgeCompiling;

extern int judge_warm_heat;
extern _Py_CODEUNIT *judge_next_unit;
extern int judge_compiled_count;

JudgeOutcome judge_observe(_PyInterpreterFrame *frame, _Py_CODEUNIT *unit, PyObject **top);
// Finds the built-in functions that compiled code knows, before a program can replace them.
void judge_prepare_compiler(void);
void judge_compile_when(JudgeCompiling when);
// For good, since compiled code reports nothing to a tracer.
void judge_stop_compiling(void);
void judge_free_profile(PyCodeObject *code);

static inline int judge_observed(_PyInterpreterFrame *frame) {
    if (frame->owner == FRAME_OWNED_BY_CSTACK) return 0;
    return _PyFrame_GetCode(frame)->judge_heat >= judge_warm_heat ? JUDGE_OBSERVED : 0;
}

static inline int judge_add_heat(_PyInterpreterFrame *frame, int heat) {
    PyCodeObject *code = _PyFrame_GetCode(frame);
    if (code->judge_heat >= judge_warm_heat) return JUDGE_OBSERVED;
    code->judge_heat += heat;
    return 0;
}
