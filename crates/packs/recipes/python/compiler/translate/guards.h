// The locals of the function that is written, its checkpoints and its guards.

#pragma once

// These hold values within one instruction.
#define POINTER local_for(0, TYPE_I32)
#define REFERENCES local_for(1, TYPE_I32)
#define CONTAINER local_for(2, TYPE_I32)
#define ADDRESS local_for(3, TYPE_I32)
#define LEFT_FLAG local_for(4, TYPE_I32)
#define RIGHT_FLAG local_for(5, TYPE_I32)
#define HEADER local_for(6, TYPE_I64)
#define LEFT local_for(7, TYPE_I64)
#define RIGHT local_for(8, TYPE_I64)
#define RESULT local_for(9, TYPE_I64)
#define LEFT_REAL local_for(10, TYPE_F64)
#define RIGHT_REAL local_for(11, TYPE_F64)
#define RESULT_REAL local_for(12, TYPE_F64)
#define CHOICE local_for(13, TYPE_I32)
#define CONDITION local_for(14, TYPE_I32)
#define ITERATOR(number) local_for(15 + (number), TYPE_I32)
#define DYING(number) local_for(18 + (number), TYPE_I32)
// These hold the value at a position of the stack. One position past the deepest is spare.
#define STACK_ROLE(position) (18 + MOST_DYING + 4 * (position))
#define OBJECT_AT(position) local_for(STACK_ROLE(position), TYPE_I32)
#define FLAG_AT(position) local_for(STACK_ROLE(position) + 1, TYPE_I32)
#define INTEGER_AT(position) local_for(STACK_ROLE(position) + 2, TYPE_I64)
#define REAL_AT(position) local_for(STACK_ROLE(position) + 3, TYPE_F64)

// Which of a position's locals a value uses.
static bool uses_integer(const Value *value) { return value->form == AS_INTEGER; }
static bool uses_real(const Value *value) { return value->form == AS_REAL || value->form == AS_EITHER; }
static bool uses_flag(const Value *value) { return value->form == AS_TRUTH || value->form == AS_EITHER; }
static bool uses_object(const Value *value) {
    return value->source == BORROWED || (value->source == IN_VARIABLE && value->form == AS_OBJECT);
}

static void spill(int position) {
    const Value *value = &now.stack[position];
    if (value->source != BORROWED && value->source != COMPUTED) return;
    if (uses_integer(value)) emit(I32(&running.spills[position].number), GET(INTEGER_AT(position)), STORE_I64(0));
    if (uses_real(value)) emit(I32(&running.spills[position].number), GET(REAL_AT(position)), STORE_F64(0));
    if (uses_flag(value)) emit(I32(&running.spills[position].flag), GET(FLAG_AT(position)), STORE(0));
    if (uses_object(value)) emit(I32(&running.spills[position].object), GET(OBJECT_AT(position)), STORE(0));
}

// Until the next effect, an exit has the interpreter go on at this instruction, with the stack as it is now.
static void checkpoint(int instruction) {
    for (int position = 0; position < now.depth; position++) spill(position);
    memcpy(now.checkpoint.stack, now.stack, now.depth * sizeof(Value));
    now.checkpoint.is_valid = true, now.checkpoint.first_value = -1;
    now.checkpoint.instruction = instruction, now.checkpoint.depth = now.depth;
}

static void note_effect(void) { now.checkpoint.is_valid = false; }

// Gives what the function returns to take this exit.
static int add_exit(ExitReason reason) {
    Region *region = &job->region;
    int depth = now.checkpoint.depth;
    if (!now.checkpoint.is_valid) report_fault("a guard follows an effect");
    if (now.checkpoint.first_value < 0 && extend_array(&region->values, job->value_count, depth, sizeof(Value))) {
        memcpy(region->values + job->value_count, now.checkpoint.stack, depth * sizeof(Value));
        now.checkpoint.first_value = job->value_count;
        job->value_count += depth;
    }
    if (!extend_array(&region->exits, job->exit_count, 1, sizeof(Exit))) return 0;
    region->exits[job->exit_count] =
        (Exit){reason, depth, now.checkpoint.instruction, job->at, now.checkpoint.first_value};
    return ++job->exit_count;
}

// Each of these takes a condition from WebAssembly's stack.

static void return_if(int result) { emit(IF_RARE, I32(result), BR(job->exit_level), END); }

static void exit_if(ExitReason reason) { return_if(add_exit(reason)); }

static void miss_if(void) { exit_if(EXIT_MISSED); }

static void miss_unless(void) {
    emit(I32_EQZ);
    miss_if();
}

// For a value that is known not to be what the profile says. What is written after this never runs.
static void miss_always(void) {
    emit(I32(true));
    miss_if();
}

// Ends the path. The interpreter goes on at this instruction.
static void exit_to(int instruction) {
    checkpoint(instruction);
    emit(I32(add_exit(EXIT_PLANNED)), BR(job->exit_level));
    now.is_reachable = false;
}
