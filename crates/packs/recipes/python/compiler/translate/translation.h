// What is known while one region is translated.
//
// The translator reads the region's instructions in order, with a model of the stack. It does so again until it learns
// nothing more about the labels, and keeps the code of that last pass.

#pragma once

// Facts are kept for this many of a region's variables.
#define MOST_FACTS 48

// What a guard has shown of the object in a variable.
typedef struct {
    PyTypeObject *type;
    // The version of its class, if its attributes are known to be stored in line.
    uint32_t class_version;
} Fact;

// What holds wherever control reaches a point.
typedef struct {
    int depth;
    Value stack[MOST_DEPTH];
    // By slot, the unboxed variables that hold a number.
    uint32_t readable;
    Fact facts[MOST_FACTS];
    bool is_reachable;
    // References that the current instruction is to drop, and whether that could run code.
    int dying_count;
    bool may_postpone;
    struct {
        // Nothing has had an effect since.
        bool is_valid;
        int instruction, depth, first_value;
        Value stack[MOST_DEPTH];
    } checkpoint;
} State;

// What the translator keeps for each instruction.
typedef struct {
    bool is_label, is_entry, is_interpreted;
    int variable;
    // For a label: its block, its number as an entry, and what all jumps to it have in common.
    int level, entry;
    State *state;
    // If a WebAssembly loop begins here: its last instruction and its block.
    int loop_end, loop_level;
} Point;

static struct Translation {
    _PyInterpreterFrame *frame;
    PyCodeObject *code;
    Instruction *instructions;
    int first, last;
    // By the number of an instruction.
    Point *points;
    Region region;
    int exit_count, value_count;
    // The blocks by which the function ends, and by which it goes to an entry.
    int exit_level, dispatch_level;
    // The number of the instruction that is being translated.
    int at;
    // How often the profiled code would have escaped, and how often other Python code would have run before it.
    uint64_t escapes, entries;
    bool needs_another_pass, has_failed;
} *job;

// That of the path which is being translated. A branch saves it and takes it up again.
static State now;

// A fault of the compiler's. The interpreter can still run the code, but tests must hear of it.
static void report_fault(const char *what) {
    if (compiling == JUDGE_ALWAYS) _Py_FatalErrorFormat(NULL, "the compiler failed: %s", what);
    job->has_failed = true;
}

static Instruction *current(void) { return &job->instructions[job->at]; }

static Kinds operand_kinds(int from_top) { return current()->operands[from_top]; }

static Kinds result_kinds(void) { return current()[1].operands[0]; }

static bool is_compiled(int number) {
    return number >= job->first && number <= job->last && job->instructions[number].count != 0;
}

// Whether the next instruction is this one, and can be reached only from the current.
static bool is_followed_by(int opcode) {
    return is_compiled(job->at + 1) && current()[1].opcode == opcode && !job->points[job->at + 1].is_label;
}

static _Py_CODEUNIT *unit_at(int offset) { return _PyCode_CODE(job->code) + offset; }

static PyObject *name_at(int index) { return PyTuple_GET_ITEM(job->code->co_names, index); }

// Makes room for more items in an array whose capacity is the next power of two.
static bool extend_array(void *array, int length, int more, size_t item_bytes) {
    int needed = length + more;
    if (more == 0 || (length != 0 && _Py_bit_length(needed) == _Py_bit_length(length))) return true;
    void *larger = PyMem_Realloc(*(void **)array, item_bytes << _Py_bit_length(needed));
    if (larger == NULL) job->has_failed = true;
    else *(void **)array = larger;
    return larger != NULL;
}
