// Finds a region's variables, and chooses those to unbox.

#pragma once

// Rough costs of a variable that is not unboxed.
#define BOXED_LOAD_COST 1
#define BOXED_STORE_COST 5
// And of one that is: seeing whether it must be written back, and reading it again.
#define WRITE_BACK_COST 2
#define READ_AGAIN_COST 4

static bool is_store(int opcode) {
    return opcode == STORE_FAST || opcode == STORE_DEREF || opcode == STORE_GLOBAL || opcode == STORE_NAME;
}

// A comprehension may give a slot another cell for a while.
static bool keeps_its_cell(int index) {
    for (Instruction *each = job->instructions; each < job->instructions + job->code->judge_profile->length; each++) {
        if ((each->opcode == STORE_FAST || each->opcode == LOAD_FAST_AND_CLEAR) && each->argument == index)
            return false;
    }
    return true;
}

// Fails for an instruction that has no variable, or one that the interpreter must look for.
static bool locate_variable(const Instruction *instruction, Variable *variable) {
    int opcode = instruction->opcode, argument = instruction->argument;
    switch (opcode) {
    case LOAD_FAST: case LOAD_FAST_CHECK: case LOAD_FAST_AND_CLEAR: case STORE_FAST:
        *variable = (Variable){IN_FRAME, .index = argument};
        return true;
    case LOAD_DEREF: case STORE_DEREF:
        *variable = (Variable){IN_CELL, .index = argument};
        return keeps_its_cell(argument);
    case LOAD_NAME: case STORE_NAME:
        if (job->frame->f_locals != job->frame->f_globals) return false;
        job->region.uses_names = true;
        // fall through
    case LOAD_GLOBAL: case STORE_GLOBAL:
        *variable = locate_name(job->frame, name_at(opcode == LOAD_GLOBAL ? argument >> 1 : argument));
        return variable->place == IN_GLOBALS || (variable->builtin != NULL && !is_store(opcode));
    default: return false;
    }
}

static int add_variable(Variable variable) {
    Region *region = &job->region;
    for (int number = 0; number < region->variable_count; number++) {
        Variable *known = &region->variables[number];
        if (known->place == variable.place && known->index == variable.index && known->name == variable.name)
            return number;
    }
    if (!extend_array(&region->variables, region->variable_count, 1, sizeof(Variable))) return -1;
    region->variables[region->variable_count] = variable;
    return region->variable_count++;
}

static void find_variables(void) {
    for (int at = job->first; at <= job->last; at++) {
        Variable variable;
        bool has_one = is_compiled(at) && locate_variable(&job->instructions[at], &variable);
        variable.user = at;
        job->points[at].variable = has_one ? add_variable(variable) : -1;
    }
}

// What an instruction has found in its variable, or put there.
static Kinds kinds_passed(int at) {
    const Instruction *instruction = &job->instructions[at];
    if (instruction->is_generic || (instruction->opcode == LOAD_GLOBAL && (instruction->argument & 1))) return OTHER;
    if (is_store(instruction->opcode)) return instruction->operands[0] & ~ABSENT;
    // At a label, the top of the stack may have come from elsewhere.
    return instruction->opcode == LOAD_FAST_AND_CLEAR || job->points[at + 1].is_label ? 0 : instruction[1].operands[0];
}

// Counts from before and after an earlier compilation do not compare, so what was unboxed then stays so.
static Form choose_form(int number) {
    Kinds kinds = 0;
    uint64_t gain = 0;
    bool was_unboxed = false;
    for (int at = job->first; at <= job->last; at++) {
        const Instruction *instruction = &job->instructions[at];
        if (job->points[at].variable != number) continue;
        kinds |= kinds_passed(at);
        gain += (uint64_t)instruction->count * (is_store(instruction->opcode) ? BOXED_STORE_COST : BOXED_LOAD_COST);
        was_unboxed |= instruction->was_unboxed;
    }
    uint64_t readings = job->entries + (job->region.variables[number].place == IN_FRAME ? 0 : job->escapes);
    if (!was_unboxed && gain < job->escapes * WRITE_BACK_COST + readings * READ_AGAIN_COST) return AS_OBJECT;
    return is_only(kinds, INTS) ? AS_INTEGER : kinds == FLOAT ? AS_REAL : AS_OBJECT;
}

static void unbox_variables_in(Place place) {
    Region *region = &job->region;
    for (int number = 0; number < region->variable_count && region->unboxed_count < MOST_UNBOXED; number++) {
        Variable *variable = &region->variables[number];
        if (variable->place != place || (variable->form = choose_form(number)) == AS_OBJECT) continue;
        if (!extend_array(&region->unboxed, region->unboxed_count, 1, sizeof(Variable))) return;
        variable->slot = region->unboxed_count++;
        region->unboxed[variable->slot] = *variable;
    }
}

// A first pass must have counted the escapes and entries.
static void unbox_variables(void) {
    unbox_variables_in(IN_FRAME);
    job->region.unboxed_in_frame = job->region.unboxed_count;
    unbox_variables_in(IN_CELL);
    unbox_variables_in(IN_GLOBALS);
}
