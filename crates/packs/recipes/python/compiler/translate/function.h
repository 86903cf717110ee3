// Lays out a region's function, and writes it.
//
// Each label ends a block, so a forward jump is a branch. The function begins with a switch to the entry that it is
// asked for. A loop with no entry inside is a WebAssembly loop, and any other goes round through that switch.

#pragma once

static void add_label(int at) {
    if (is_compiled(at)) job->points[at].is_label = true;
}

static void add_entry(int at) {
    if (!is_compiled(at) || job->points[at].is_entry) return;
    job->points[at].is_label = job->points[at].is_entry = job->needs_another_pass = true;
}

// The instruction that this one jumps to in compiled code, or -1.
static int jump_target(int at) {
    const Instruction *instruction = &job->instructions[at];
    if (!is_compiled(at) || instruction->target < 0) return -1;
    return instruction->target + (instruction->opcode == FOR_ITER ? LOOP_END_LENGTH : 0);
}

static void find_labels(void) {
    for (int at = job->first; at <= job->last; at++) {
        const Instruction *instruction = &job->instructions[at];
        int target = jump_target(at);
        target > at ? add_label(target) : add_entry(target);
        if (instruction->opcode == RESUME) add_entry(at);
        if (instruction->enters_frames || instruction->opcode == RETURN_GENERATOR) add_entry(at + 1);
        if (instruction->enters_frames && instruction->opcode == FOR_ITER) add_entry(instruction->target);
    }
}

static bool can_be_entered_midway(int head, int end) {
    for (int at = job->first; at <= job->last; at++) {
        bool is_inside = at >= head && at <= end;
        int target = jump_target(at);
        if (is_inside ? at != head && job->points[at].is_entry : target > head && target <= end) return true;
    }
    return false;
}

static void find_loops(void) {
    for (int at = job->first; at <= job->last; at++) job->points[at].loop_end = 0;
    for (int at = job->first; at <= job->last; at++) {
        int head = jump_target(at);
        if (head <= at && is_compiled(head)) job->points[head].loop_end = can_be_entered_midway(head, at) ? 0 : at;
    }
}

// Opens the blocks of the labels in this range, but not of those inside its loops.
static void open_blocks(int first, int last) {
    int count = 0;
    for (int at = first; at <= last; at = Py_MAX(at, job->points[at].loop_end) + 1) count += job->points[at].is_label;
    int level = wasm.level + count;
    for (int at = first; at <= last; at = Py_MAX(at, job->points[at].loop_end) + 1) {
        if (job->points[at].is_label) job->points[at].level = level--;
    }
    while (count-- > 0) emit(BLOCK(TYPE_NONE));
}

static void begin_function(void) {
    begin_body();
    emit(BLOCK(TYPE_I32));
    job->exit_level = wasm.level;
    emit(LOOP);
    job->dispatch_level = wasm.level;
    open_blocks(job->first, job->last);
    int levels[job->last - job->first + 1], count = 0;
    for (Point *point = job->points + job->first; point <= job->points + job->last; point++) {
        if (point->is_entry) levels[point->entry = count++] = point->level;
    }
    if (count == 0) job->has_failed = true;
    emit(GET(ENTRY));
    emit_switch(levels, count);
}

static void begin_at_entry(int at) {
    now = (State){.depth = job->instructions[at].depth, .is_reachable = true};
    for (int position = 0; position < now.depth; position++) now.stack[position] = (Value){AS_OBJECT, OWNED};
}

static void place_label(int at) {
    Point *label = &job->points[at];
    if (now.is_reachable) arrive_at(at);
    emit(END);
    if (label->is_entry) begin_at_entry(at);
    else now = label->state != NULL ? *label->state : (State){0};
    if (label->loop_end != 0) {
        emit(LOOP);
        label->loop_level = wasm.level;
        open_blocks(at + 1, label->loop_end);
    }
}

// The interpreter runs this instruction, and compiled code is entered again after it.
static void leave_to_interpreter(int at) {
    job->points[at].is_interpreted = true;
    job->entries += job->instructions[at].count;
    exit_to(at);
    add_entry(at + 1);
}

static void translate_instruction(void) {
    int at = job->at;
    Translator *translate = translator_of(current()->opcode);
    if (current()->count == 0) return exit_to(at);
    if (!now.checkpoint.is_valid) checkpoint(at);
    if (translate == NULL || !translate(current()->argument)) return leave_to_interpreter(at);
    if (now.is_reachable) drop_references(job->at + 1);
}

static void write_function(void) {
    job->needs_another_pass = false;
    job->exit_count = job->value_count = job->escapes = job->entries = 0;
    find_loops();
    begin_function();
    now.is_reachable = false;
    int loop_end = -1;
    for (job->at = job->first; job->at <= job->last && !job->has_failed; job->at++) {
        Point *point = &job->points[job->at];
        if (point->is_label) place_label(job->at);
        if (point->loop_end != 0) loop_end = point->loop_end;
        bool is_resumed = current()->opcode == RESUME || (job->at > 0 && current()[-1].enters_frames);
        if (is_resumed) job->entries += current()->count;
        if (now.is_reachable) translate_instruction();
        if (job->at == loop_end) emit(END);
    }
    job->at = job->last;
    if (now.is_reachable) exit_to(job->last + 1);
    emit(END, UNREACHABLE, END, END);
}

static void forget_states(void) {
    for (Point *point = job->points + job->first; point <= job->points + job->last; point++) {
        PyMem_Free(point->state);
        point->state = NULL;
    }
}

static void write_until_settled(void) {
    do write_function();
    while (job->needs_another_pass && !job->has_failed);
    forget_states();
}

static void publish(Region *region) {
    for (int at = job->first; at <= job->last; at++) {
        Instruction *instruction = &job->instructions[at];
        const Point *point = &job->points[at];
        instruction->region = point->is_entry && !point->is_interpreted ? region : NULL;
        instruction->entry = point->entry;
        instruction->was_unboxed = point->variable >= 0 && region->variables[point->variable].form != AS_OBJECT;
    }
}

static void translate_region(void) {
    find_labels();
    find_variables();
    write_until_settled();
    unbox_variables();
    if (job->region.unboxed_count > 0) write_until_settled();
}

// Compiles these instructions of a frame's code. It gives the size of the function, or 0 if it could not be made.
static int compile_region(_PyInterpreterFrame *frame, int first, int last) {
    PyCodeObject *code = _PyFrame_GetCode(frame);
    Profile *profile = code->judge_profile;
    struct Translation translation = {frame, code, profile->instructions, first, last};
    job = &translation;
    job->points = PyMem_Calloc(profile->length + 1, sizeof(Point));
    wasm.body = (Buffer){PyMem_RawMalloc(MOST_BODY_BYTES), 0, MOST_BODY_BYTES};
    Region *region = PyMem_Malloc(sizeof *region);
    job->has_failed = job->points == NULL || wasm.body.bytes == NULL || region == NULL;
    if (!job->has_failed) translate_region();
    if (!job->has_failed && wasm.body.length <= MOST_BODY_BYTES) job->region.function = load_function();

    bool is_loaded = job->region.function != NULL;
    if (is_loaded) {
        *region = job->region;
        publish(region);
    } else {
        void *parts[] = {region, job->region.variables, job->region.exits, job->region.values, job->region.unboxed};
        for (size_t i = 0; i < Py_ARRAY_LENGTH(parts); i++) PyMem_Free(parts[i]);
    }
    PyMem_RawFree(wasm.body.bytes);
    PyMem_Free(job->points);
    return is_loaded ? wasm.body.length : 0;
}
