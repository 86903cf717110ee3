// Writes what may run any Python code: escapes to an instruction's general form, and the dropping of references.

#pragma once

static void forget_facts(void) {
    now.readable = 0;
    memset(now.facts, 0, sizeof now.facts);
    note_effect();
}

// Tracebacks and `sys._getframe` need to know where the frame is.
static void store_position(void) {
    own_all();
    emit(GET(FRAME), I32(unit_at(current()->offset)), SET_FIELD(_PyInterpreterFrame, instr_ptr));
}

// Leaves an escape's first argument.
static void begin_escape(void) {
    store_position();
    emit(GET(FRAME), I32(stack_offset(now.depth)), I32_ADD);
}

static void end_escape(void) {
    return_if(ENDED_IN_HELPER);
    forget_facts();
    job->escapes += current()->count;
}

// Models what an escape has done to the frame's stack.
static void note_results(PyTypeObject *type) {
    now.depth -= _PyOpcode_num_popped(current()->opcode, current()->argument);
    for (int count = _PyOpcode_num_pushed(current()->opcode, current()->argument); count > 0; count--) {
        now.stack[now.depth++] = (Value){AS_OBJECT, OWNED, .type = type};
    }
}

// The type is that of the result, if it is known.
static bool escape_giving(PyTypeObject *type, const void *helper, intptr_t argument) {
    begin_escape();
    emit(I32(argument), HELPER(helper, "ii>i"));
    end_escape();
    note_results(type);
    return true;
}

static bool escape(const void *helper, intptr_t argument) { return escape_giving(NULL, helper, argument); }

// Returns or yields the value on top of the stack.
static bool end_turn(int ending) {
    store_position();
    emit(GET(FRAME), I32(job->code->co_nlocalsplus + now.depth), SET_FIELD(_PyInterpreterFrame, stacktop));
    emit(I32(ending), BR(job->exit_level));
    now.is_reachable = false;
    return true;
}

// Ends an instruction, on its way to the one with this number.
static void drop_references(int next) {
    // The interpreter could not go on from an escape in the middle of a pair.
    bool escapes = now.may_postpone && current()->runs_finalizers && !job->instructions[next].is_second_half;
    if (escapes) own_all();
    else if (now.dying_count > 0) own_borrowed(now.depth);
    for (int i = 0; i < now.dying_count; i++) {
        change_references(DYING(i), I32_SUB);
        emit(GET(REFERENCES), I32_EQZ, IF(TYPE_NONE), GET(DYING(i)), HELPER(dispose, "i>"), END);
    }
    if (escapes) {
        emit(I32(&postponed_count), LOAD(0), IF(TYPE_NONE));
        begin_escape();
        emit(I32(unit_at(job->instructions[next].start)), HELPER(escape_finalizers, "ii>i"));
        end_escape();
        emit(END);
    } else if (now.may_postpone) {
        checkpoint(next);
        emit(I32(&postponed_count), LOAD(0));
        exit_if(EXIT_TO_FINALIZE);
    }
    now.dying_count = 0, now.may_postpone = false;
}
