// A region is a loop or a whole function that has been compiled to one WebAssembly function.
//
// Compiled code works on the interpreter's own frame, but keeps some of it elsewhere: variables that hold numbers are
// *unboxed*, and values on the stack may be unboxed or hold no reference. A *guard* that fails takes an *exit*, which
// restores the frame as it was at the last *checkpoint*. Nothing since then has had an effect, so the interpreter
// simply does it again.

#pragma once

#define MOST_DEPTH 40
#define MOST_UNBOXED 32

typedef enum {
    AS_OBJECT,
    AS_INTEGER,
    AS_REAL,
    // An int below 2^53 or a float: a double, and a flag that is set for the int.
    AS_EITHER,
    AS_TRUTH,
} Form;

// Where the object is that a value on the stack stands for. A number keeps its object, so `is` sees no difference.
typedef enum {
    // In the frame's stack, with a reference, as in the interpreter. It may be null.
    OWNED,
    // It is `constant`, which may be null.
    CONSTANT,
    // In `variable`, which has not been assigned since.
    IN_VARIABLE,
    // Something else keeps it alive, until the next effect. An unboxed number has one only if its pointer is not null.
    BORROWED,
    // There is none yet.
    COMPUTED,
} Source;

typedef struct {
    uint8_t form, source;
    // For an integer: its size is below 2 to this power.
    uint8_t bits;
    // It is one of the strings of one ASCII character, of which CPython has a table.
    bool is_character;
    int variable;
    PyObject *constant;
    // Its exact type, if that is known.
    PyTypeObject *type;
} Value;

typedef enum { IN_FRAME, IN_CELL, IN_GLOBALS, IN_BUILTINS } Place;

typedef struct {
    uint8_t place;
    // `AS_OBJECT` unless it is unboxed, and then its position in `unboxed`.
    uint8_t form, slot;
    // Among the frame's locals, or among the entries of the globals.
    int index;
    PyObject *name;
    // A built-in is a constant.
    PyObject *builtin;
    // An instruction that uses it.
    int user;
} Variable;

typedef enum {
    // The culprit met what it was not compiled for.
    EXIT_MISSED,
    // The culprit has dropped an object that may run code as it dies.
    EXIT_TO_FINALIZE,
    // The interpreter is to run what was not compiled, or to do its periodic work.
    EXIT_PLANNED,
} ExitReason;

typedef struct {
    uint8_t reason, depth;
    // Numbers of instructions.
    uint16_t checkpoint, culprit;
    // Where the checkpoint's stack begins in `Region.values`.
    int first_value;
} Exit;

// How a compiled function ends, if not by an exit, whose number it gives plus one.
enum {
    // A helper has said where things go on.
    ENDED_IN_HELPER = 0,
    // These two leave their value on top of the frame's stack.
    ENDED_BY_RETURN = -1,
    ENDED_BY_YIELD = -2,
};

typedef int CompiledFunction(_PyInterpreterFrame *frame, int entry);

// Never freed, since it may be running further up the stack. The host bounds how many there are.
struct Region {
    CompiledFunction *function;
    // What the globals' keys and the built-ins were when its names were last found in place.
    uint32_t keys_version;
    uint64_t builtins_version;
    // Its frame's locals must be the globals, as in a module.
    bool uses_names;
    int variable_count;
    Variable *variables;
    Exit *exits;
    Value *values;
    // Copies of the unboxed variables, by slot. Those in the frame come first.
    int unboxed_count, unboxed_in_frame;
    Variable *unboxed;
};

typedef union {
    int64_t integer;
    double real;
} Number;

// What the code that is running keeps in memory. There is one of these, so any call that may run Python saves it.
static struct {
    _PyInterpreterFrame *frame;
    Region *region;
    PyDictUnicodeEntry *globals;
    // Rounds of loops until the next planned exit.
    int countdown;
    // The values of the stack that a checkpoint could not leave in the frame.
    struct {
        Number number;
        PyObject *object;
        int flag;
    } spills[MOST_DEPTH];
} running;
