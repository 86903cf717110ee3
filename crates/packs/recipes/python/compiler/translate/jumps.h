// Jumps, and what the paths that meet at a label have in common.

#pragma once

// A constant number can join computed ones.
static Value as_number(Value value) {
    if (value.source != CONSTANT || value.type == NULL) return value;
    int64_t number = word_of_int(value.constant);
    Source source = _Py_IsImmortal(value.constant) && value.type != &PyFloat_Type ? COMPUTED : BORROWED;
    if (number != NO_WORD) return number_value(AS_INTEGER, source, bits_of(number));
    if (value.type == &PyFloat_Type) return number_value(AS_REAL, source, 0);
    return value.type == &PyBool_Type ? number_value(AS_TRUTH, source, 0) : value;
}

static bool can_be_borrowed(Value value) {
    bool is_null = value.source == CONSTANT && value.constant == NULL;
    return (value.form == AS_OBJECT || value.form == AS_TRUTH) && value.source != OWNED && !is_null;
}

// The most that can be said of both, such that either can be brought to it with no guard.
static Value join_values(Value one, Value other) {
    PyTypeObject *type = one.type == other.type ? one.type : NULL;
    bool is_character = one.is_character && other.is_character;
    bool is_alike = one.form == other.form && one.source == other.source && one.variable == other.variable
        && one.constant == other.constant;
    if (is_alike) {
        one.bits = Py_MAX(one.bits, other.bits), one.is_character = is_character, one.type = type;
        return one;
    }
    Value first = as_number(one), second = as_number(other);
    if (first.form == second.form && first.form != AS_OBJECT) {
        Source source = first.source == COMPUTED && second.source == COMPUTED ? COMPUTED : BORROWED;
        return number_value(first.form, source, Py_MAX(first.bits, second.bits));
    }
    Source source = can_be_borrowed(one) && can_be_borrowed(other) ? BORROWED : OWNED;
    return (Value){AS_OBJECT, source, .is_character = is_character, .type = type};
}

static void join_into(State *state) {
    State before = *state;
    if (state->depth != now.depth) return report_fault("two paths meet with stacks of different depths");
    for (int position = 0; position < now.depth; position++) {
        state->stack[position] = join_values(state->stack[position], now.stack[position]);
    }
    state->readable &= now.readable;
    for (int number = 0; number < MOST_FACTS; number++) {
        Fact *fact = &state->facts[number];
        if (fact->type != now.facts[number].type) fact->type = NULL;
        if (fact->class_version != now.facts[number].class_version) fact->class_version = 0;
    }
    // Earlier jumps have brought their values to the old forms. Facts cost no code, so those may change freely.
    if (memcmp(before.stack, state->stack, sizeof before.stack) != 0) job->needs_another_pass = true;
}

static void conform(int position, const Value *wanted) {
    const Value *value = &now.stack[position];
    if (wanted->source == OWNED) return own(position);
    if (wanted->source == BORROWED && !uses_object(value)) {
        get_object(position);
        emit(SET(OBJECT_AT(position)));
    }
    if (value->source != CONSTANT) return;
    if (wanted->form == AS_INTEGER) emit(I64(word_of_int(value->constant)), SET(INTEGER_AT(position)));
    if (wanted->form == AS_REAL) emit(F64(PyFloat_AS_DOUBLE(value->constant)), SET(REAL_AT(position)));
    if (wanted->form == AS_TRUTH) emit(I32(value->constant == Py_True), SET(FLAG_AT(position)));
}

// Brings the stack to the form that a label expects. At an entry, that is the interpreter's.
static void arrive_at(int target) {
    Point *label = &job->points[target];
    if (label->is_entry) return own_all();
    if (label->state != NULL) {
        join_into(label->state);
    } else if ((label->state = PyMem_Malloc(sizeof(State))) != NULL) {
        *label->state = now;
        label->state->checkpoint.is_valid = false;
    } else {
        job->has_failed = true;
    }
    for (int position = 0; position < now.depth && !job->has_failed; position++)
        conform(position, &label->state->stack[position]);
}

static void go_to(int target) {
    drop_references(target);
    if (!is_compiled(target)) return exit_to(target);
    Point *label = &job->points[target];
    arrive_at(target);
    if (target > job->at) emit(BR(label->level));
    else if (label->loop_end != 0) emit(BR(label->loop_level));
    else emit(I32(label->entry), SET(ENTRY), BR(job->dispatch_level));
    now.is_reachable = false;
}

// Takes a condition, and writes what happens if it holds, which must end its path. The current path then goes on.
#define BRANCH(...) \
    do { \
        State other = now; \
        emit(IF(TYPE_NONE)); \
        __VA_ARGS__; \
        emit(END); \
        now = other; \
    } while (0)

// Takes the condition on which a jump is made. A way that was not compiled is left to the interpreter, as by a guard.
static void jump_if(void) {
    int target = current()->target;
    if (!is_compiled(target)) {
        exit_if(EXIT_PLANNED);
        pop(1);
    } else if (!is_compiled(job->at + 1)) {
        emit(I32_EQZ);
        exit_if(EXIT_PLANNED);
        pop(1);
        go_to(target);
    } else {
        pop(1);
        BRANCH(go_to(target));
    }
}

static bool translate_conditional_jump(int unused) {
    int opcode = current()->opcode;
    if (opcode == POP_JUMP_IF_NONE || opcode == POP_JUMP_IF_NOT_NONE) {
        get_is_none(from_top(0));
    } else {
        now.stack[from_top(0)].type = &PyBool_Type;
        get_truth(from_top(0));
    }
    if (opcode == POP_JUMP_IF_FALSE || opcode == POP_JUMP_IF_NOT_NONE) emit(I32_EQZ);
    jump_if();
    return true;
}

static bool translate_jump(int unused) {
    if (current()->target <= job->at) {
        emit(I32(&running.countdown), I32(&running.countdown), LOAD(0), I32(1), I32_SUB, TEE(REFERENCES), STORE(0));
        emit(GET(REFERENCES), I32(0), I32_LT);
        exit_if(EXIT_PLANNED);
    }
    go_to(current()->target);
    return true;
}
