// A warm code object's instructions, with what the interpreter has met at each.

#pragma once

// How many operands of one instruction are profiled.
#define MOST_OPERANDS 4
#define MOST_INSTRUCTIONS UINT16_MAX
// A `for` loop jumps to an `END_FOR` and a `POP_TOP`, but skips them unless a generator has returned.
#define LOOP_END_LENGTH 2
// `Instruction.callee` for anything but one built-in function.
#define OTHER_CALLEE BUILTIN_COUNT

typedef struct Region Region;

typedef struct {
    // Not specialised. A pair such as `LOAD_FAST_LOAD_FAST` is two instructions here.
    uint8_t opcode;
    bool is_second_half;
    int argument;
    // In code units: where its first `EXTENDED_ARG` is, where it is itself, and where its caches end.
    int start, offset, end;
    // The number of the instruction that it jumps to, or -1.
    int target;

    // How often the interpreter has run it, and with how many values on the stack.
    uint32_t count;
    uint8_t depth;
    uint8_t operand_count;
    // From the top of the stack down. The first of the next instruction's is this one's result.
    Kinds operands[MOST_OPERANDS];
    uint8_t callee;
    // It has called a Python function or resumed a generator, which takes compiled code out of this frame.
    bool enters_frames;

    // Since the last compilation: whether it has met something new, and how often its guards have failed.
    bool has_news;
    uint32_t misses;
    // Its guards have failed for reasons that the profile does not show, so it gets none.
    bool is_generic;
    // It has dropped the last reference to an object that may run code as it dies.
    bool runs_finalizers;
    // Its variable was unboxed in an earlier compilation.
    bool was_unboxed;

    // The compiled code that can be entered here, if any, and the number of that entry.
    Region *region;
    int entry;
} Instruction;

typedef struct JudgeProfile {
    // Instructions that were interpreted since the last compilation, and how many make the next one worth its cost.
    uint32_t steps, steps_to_compile;
    int compilations;
    bool has_news;
    // For each code unit that begins an instruction, its number.
    uint16_t *numbers;
    int length;
    Instruction instructions[];
} Profile;

static int profiled_operands(int opcode, int argument) {
    switch (opcode) {
    case BINARY_OP: case BINARY_SUBSCR: case COMPARE_OP: case CONTAINS_OP: case MAP_ADD: return 2;
    case STORE_SUBSCR: return 3;
    case CALL: return Py_MIN(argument + 1, MOST_OPERANDS);
    default: return 1;
    }
}

// The code unit that an instruction jumps to, or -1.
static int target_unit(const Instruction *instruction) {
    if (!OPCODE_HAS_JUMP(instruction->opcode)) return -1;
    bool is_backward = instruction->opcode == JUMP_BACKWARD || instruction->opcode == JUMP_BACKWARD_NO_INTERRUPT;
    return instruction->end + (is_backward ? -instruction->argument : instruction->argument);
}

static void split_pair(Instruction *pair, int first, int second) {
    pair[1] = pair[0];
    pair[0].opcode = first, pair[0].argument >>= 4;
    pair[1].opcode = second, pair[1].argument &= 15, pair[1].is_second_half = true;
}

// Decodes the instruction that begins at this unit, and says whether that gave one or two.
static int decode(PyCodeObject *code, int start, Instruction *into) {
    int offset = start, argument = _PyCode_CODE(code)[start].op.arg;
    while (_Py_GetBaseOpcode(code, offset) == EXTENDED_ARG && offset + 1 < Py_SIZE(code)) {
        argument = argument << 8 | _PyCode_CODE(code)[++offset].op.arg;
    }
    int opcode = _Py_GetBaseOpcode(code, offset), end = offset + 1 + _PyOpcode_Caches[opcode];
    *into = (Instruction){opcode, false, argument, start, offset, end, -1};
    into->operand_count = profiled_operands(opcode, argument);
    switch (opcode) {
    case LOAD_FAST_LOAD_FAST: split_pair(into, LOAD_FAST, LOAD_FAST); return 2;
    case STORE_FAST_LOAD_FAST: split_pair(into, STORE_FAST, LOAD_FAST); return 2;
    case STORE_FAST_STORE_FAST: split_pair(into, STORE_FAST, STORE_FAST); return 2;
    default: return 1;
    }
}

static int count_instructions(PyCodeObject *code) {
    Instruction pair[2];
    int length = 0;
    for (int unit = 0; unit < Py_SIZE(code); unit = pair->end) length += decode(code, unit, pair);
    return length;
}

// Null if the code is too long, or if there is no memory for it.
static Profile *new_profile(PyCodeObject *code) {
    int length = count_instructions(code);
    if (length > MOST_INSTRUCTIONS) return NULL;
    // One more instruction, which never runs, lets any other look at the next.
    size_t head = sizeof(Profile) + (length + 1) * sizeof(Instruction);
    Profile *profile = PyMem_Calloc(1, head + Py_SIZE(code) * sizeof(uint16_t));
    if (profile == NULL) return NULL;
    profile->numbers = (uint16_t *)((char *)profile + head);
    for (int unit = 0; unit < Py_SIZE(code); unit = profile->instructions[profile->length - 1].end) {
        profile->numbers[unit] = profile->length;
        profile->length += decode(code, unit, &profile->instructions[profile->length]);
    }
    for (Instruction *each = profile->instructions; each < profile->instructions + length; each++) {
        int unit = target_unit(each);
        if (unit >= 0 && unit < Py_SIZE(code)) each->target = profile->numbers[unit];
    }
    return profile;
}

// Null for a unit that follows an `EXTENDED_ARG`.
JUDGE_INLINE Instruction *instruction_at(PyCodeObject *code, _Py_CODEUNIT *unit) {
    int offset = unit - _PyCode_CODE(code);
    Instruction *instruction = &code->judge_profile->instructions[code->judge_profile->numbers[offset]];
    return instruction->start == offset ? instruction : NULL;
}

JUDGE_INLINE void note_news(Profile *profile, Instruction *instruction) {
    profile->has_news = instruction->has_news = true;
}

JUDGE_INLINE void note_kind(Profile *profile, Instruction *instruction, int operand, Kinds kind) {
    if ((instruction->operands[operand] & kind) == kind) return;
    instruction->operands[operand] |= kind;
    note_news(profile, instruction);
    // It is also the result of the instruction before.
    if (operand == 0 && instruction > profile->instructions) instruction[-1].has_news = true;
}

JUDGE_INLINE void note_visit(Profile *profile, Instruction *instruction, int depth) {
    if (instruction->count++ == 0) note_news(profile, instruction);
    instruction->depth = depth;
}

static bool is_class(PyObject *object) {
    return PyType_Check(object) && !PyType_HasFeature((PyTypeObject *)object, Py_TPFLAGS_IMMUTABLETYPE);
}

static void note_callee(Profile *profile, Instruction *call, PyObject *callee) {
    if (call->count == 1) {
        while (call->callee < BUILTIN_COUNT && builtins[call->callee] != callee) call->callee++;
    } else if (call->callee != OTHER_CALLEE && builtins[call->callee] != callee) {
        call->callee = OTHER_CALLEE;
        note_news(profile, call);
    }
    if (!call->enters_frames && (PyFunction_Check(callee) || PyMethod_Check(callee) || is_class(callee))) {
        call->enters_frames = true;
        note_news(profile, call);
    }
}

// The iterators inside an `enumerate` or a `zip` count as the loop's other operands.
static void note_iterator(Profile *profile, Instruction *loop, PyObject *iterator) {
    if (PyGen_CheckExact(iterator)) loop->enters_frames = true;
    if (Py_IS_TYPE(iterator, &PyEnum_Type)) note_kind(profile, loop, 1, kind_of(((JudgeEnumerate *)iterator)->en_sit));
    if (!Py_IS_TYPE(iterator, &PyZip_Type)) return;
    PyObject *inner = ((JudgeZip *)iterator)->ittuple;
    for (int i = 0; i < Py_MIN(Py_SIZE(inner), MOST_OPERANDS - 1); i++) {
        note_kind(profile, loop, 1 + i, kind_of(PyTuple_GET_ITEM(inner, i)));
    }
}

// The interpreter runs some instructions together with the one before, so this notes for them what they will meet.
static void note_follower(Profile *profile, Instruction *first, _PyInterpreterFrame *frame, PyObject **top) {
    Instruction *second = first + 1;
    if (second->is_second_half && first->opcode == LOAD_FAST) {
        note_visit(profile, second, first->depth + 1);
        note_kind(profile, second, 0, kind_of(frame->localsplus[first->argument]));
    } else if (second->is_second_half) {
        note_visit(profile, second, first->depth - 1);
        if (second->opcode == STORE_FAST) note_kind(profile, second, 0, kind_of(top[-2]));
    }
    int specialized = _PyCode_CODE(_PyFrame_GetCode(frame))[first->offset].op.code;
    if (specialized == CALL_LIST_APPEND) note_visit(profile, second, first->depth - 2);
    if (specialized == BINARY_OP_INPLACE_ADD_UNICODE && PyUnicode_CheckExact(top[-1])) {
        note_visit(profile, second, first->depth - 1);
        note_kind(profile, second, 0, STRINGS);
    }
}

// Notes an instruction that the interpreter is about to run.
static void record(Profile *profile, Instruction *instruction, _PyInterpreterFrame *frame, PyObject **top) {
    int depth = top - _PyFrame_Stackbase(frame), argument = instruction->argument;
    profile->steps++;
    note_visit(profile, instruction, depth);
    for (int i = 0; i < Py_MIN(instruction->operand_count, depth); i++) {
        note_kind(profile, instruction, i, kind_of(top[-1 - i]));
    }
    if (instruction->opcode == CALL) note_callee(profile, instruction, top[-2 - argument]);
    if (instruction->opcode == CALL_KW) note_callee(profile, instruction, top[-3 - argument]);
    if (instruction->opcode == FOR_ITER) note_iterator(profile, instruction, top[-1]);
    note_follower(profile, instruction, frame, top);
}
