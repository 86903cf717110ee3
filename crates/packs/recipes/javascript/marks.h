// A mark is an instruction that tells the watcher where the student's code is. Other code has none, and neither has a
// run that is not watched. It takes over the opcode `invalid`, since QuickJS's built-in bytecode fixes the rest.

#pragma once

#include "watch.h"

// The operand has the site in its low 16 bits, and above them the last variable that is in scope, plus one.
enum {
    MARK_SCOPE_SHIFT = 16,
    MARK_MOST_VARIABLES = (1 << 15) - 1,
    // The call returns or is suspended.
    MARK_LEAVE = 0,
};

// It begins a round of a loop, which counts even if the line is the same as before.
#define MARK_ROUND (1u << 31)

struct JSParseState;
struct JSStackFrame;

static const JudgeFile *judge_take_file(void);
static void judge_emit_mark(struct JSParseState *parser, int line, uint32_t round);
static void judge_before_statement(struct JSParseState *parser);
static void judge_before_opcode(struct JSParseState *parser, int opcode);
static void judge_mark(JSContext *js, struct JSStackFrame *frame, uint32_t mark);
static void judge_thrown(JSContext *js, struct JSStackFrame *frame, uint8_t *next, JSValue *top);
