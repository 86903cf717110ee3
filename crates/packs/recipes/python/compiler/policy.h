// When to compile, and what. Only counts decide, so every host does the same.

#pragma once

// Compiling a small loop takes a few milliseconds, so code is first interpreted for about as long.
#define WARM_HEAT 1000000
// Then this many of its instructions are profiled.
#define FIRST_STEPS 20000
// Compiling again must wait until the interpreter has been needed for a share of what the last time cost.
#define LATER_STEPS 40000
#define STEPS_PER_BYTE 8
#define STEPS_BETWEEN_LOOKS 64
#define MOST_COMPILATIONS 40
// An instruction loses its guards if they have failed once for this many interpreted steps.
#define STEPS_PER_MISS 400
// Of those that have run. A function with more is compiled loop by loop.
#define MOST_REGION_INSTRUCTIONS 1000

int judge_warm_heat = WARM_HEAT;
int judge_compiled_count;
static bool is_stopped;

typedef struct {
    int first, last;
} Range;

static bool is_small_enough(const Profile *profile, Range range) {
    int count = 0;
    for (int at = range.first; at <= range.last; at++) count += profile->instructions[at].count != 0;
    return count <= MOST_REGION_INSTRUCTIONS;
}

// The outermost loop around an instruction that has gone round, and is small enough. It is empty if there is none.
static Range loop_around(const Profile *profile, int position) {
    Range range = {position, position - 1};
    for (int at = position; at < profile->length; at++) {
        const Instruction *jump = &profile->instructions[at];
        bool overlaps = jump->target >= 0 && jump->target <= Py_MAX(position, range.last);
        Range wider = {Py_MIN(jump->target, range.first), at};
        if (jump->count != 0 && overlaps && is_small_enough(profile, wider)) range = wider;
    }
    return range;
}

static Range choose_range(const Profile *profile, const PyCodeObject *code, int position) {
    Range whole = {0, profile->length - 1};
    uint32_t calls = profile->instructions[profile->numbers[code->_co_firsttraceable]].count;
    bool is_called_often = calls > (compiling == JUDGE_ALWAYS ? 0 : 1);
    return is_called_often && is_small_enough(profile, whole) ? whole : loop_around(profile, position);
}

static void review_misses(Profile *profile, Range range) {
    for (Instruction *each = profile->instructions + range.first; each <= profile->instructions + range.last; each++) {
        bool misses_often = each->misses > 0 && each->misses >= profile->steps / STEPS_PER_MISS;
        if (misses_often && !each->has_news) each->is_generic = true;
        each->misses = each->has_news = 0;
    }
}

static void stop_observing(PyCodeObject *code) { code->judge_heat = INT_MIN; }

static void compile_around(_PyInterpreterFrame *frame, Instruction *instruction) {
    PyCodeObject *code = _PyFrame_GetCode(frame);
    Profile *profile = code->judge_profile;
    Range range = choose_range(profile, code, instruction - profile->instructions);
    if (range.last < range.first) return;
    review_misses(profile, range);
    if (reserve == NULL) reserve = PyMem_RawMalloc(RESERVE_BYTES);
    bool can_compile = profile->compilations++ < MOST_COMPILATIONS && reserve != NULL && has_plain_globals(frame);
    int bytes = can_compile ? compile_region(frame, range.first, range.last) : 0;
    judge_compiled_count += bytes != 0;
    uint32_t wait = compiling == JUDGE_ALWAYS ? 1 << profile->compilations / 2 : LATER_STEPS + bytes * STEPS_PER_BYTE;
    profile->steps = profile->has_news = 0;
    profile->steps_to_compile = can_compile ? wait : UINT32_MAX;
}

// Looking for a loop at every instruction outside one would take long.
JUDGE_INLINE bool is_time_to_compile(const Profile *profile, const Instruction *instruction) {
    if (profile->steps < profile->steps_to_compile || !profile->has_news || instruction->count == 0) return false;
    return instruction->target >= 0 || instruction->opcode == RESUME || profile->steps % STEPS_BETWEEN_LOOKS == 0;
}

static bool begin_profile(PyCodeObject *code) {
    // The code that the interpreter runs after an `__init__` has no `RESUME`.
    bool is_ordinary = code->_co_firsttraceable < Py_SIZE(code) && code->co_stacksize < MOST_DEPTH;
    if (!is_ordinary || (code->judge_profile = new_profile(code)) == NULL) return false;
    code->judge_profile->steps_to_compile = compiling == JUDGE_ALWAYS ? 0 : FIRST_STEPS;
    return true;
}

static Py_NO_INLINE JudgeOutcome observe_interpreted(_PyInterpreterFrame *frame, _Py_CODEUNIT *unit, PyObject **top) {
    PyCodeObject *code = _PyFrame_GetCode(frame);
    if (compiling == JUDGE_NEVER || (code->judge_profile == NULL && !begin_profile(code))) {
        stop_observing(code);
        return JUDGE_COLD;
    }
    Instruction *instruction = instruction_at(code, unit);
    if (instruction == NULL) return JUDGE_GO_ON;
    if (is_time_to_compile(code->judge_profile, instruction)) compile_around(frame, instruction);
    record(code->judge_profile, instruction, frame, top);
    return JUDGE_GO_ON;
}

JudgeOutcome judge_observe(_PyInterpreterFrame *frame, _Py_CODEUNIT *unit, PyObject **top) {
    if (!judge_observed(frame)) return JUDGE_COLD;
    Instruction *entry = prepare_entry_at(frame, unit);
    return entry != NULL ? run_compiled(frame, entry) : observe_interpreted(frame, unit, top);
}

void judge_prepare_compiler(void) {
    find_builtins();
    builtin_names = (PyDictObject *)_PyInterpreterState_GET()->builtins;
    running.countdown = ROUNDS_BETWEEN_EXITS;
}

void judge_compile_when(JudgeCompiling when) {
    compiling = is_stopped ? JUDGE_NEVER : when;
    judge_warm_heat = compiling == JUDGE_ALWAYS ? 0 : WARM_HEAT;
    // Regions that are running check their names again, and so learn of this.
    if (builtin_names != NULL) builtin_names->ma_version_tag += DICT_VERSION_INCREMENT;
}

void judge_stop_compiling(void) {
    is_stopped = true;
    judge_compile_when(JUDGE_NEVER);
}

void judge_free_profile(PyCodeObject *code) { PyMem_Free(code->judge_profile); }
