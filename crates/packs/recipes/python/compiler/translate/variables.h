// Loading and storing variables, and storing a value in any slot.

#pragma once

static int current_variable(void) { return job->points[job->at].variable; }

static uint32_t slot_bit(const Variable *variable) { return 1u << variable->slot; }

static void set_freshness(const Variable *variable, Freshness freshness) {
    emit(I32(&unboxed.freshness[variable->slot]), I32(freshness), STORE_BYTE(0));
}

static void load_unboxed(int number, const Variable *variable) {
    if (!(now.readable & slot_bit(variable))) {
        emit(I32(&unboxed.freshness[variable->slot]), LOAD_BYTE(0));
        miss_unless();
        now.readable |= slot_bit(variable);
    }
    Value value = number_value(variable->form, IN_VARIABLE, WHOLE_WORD);
    value.variable = number;
    emit(I32(&unboxed.numbers[variable->slot]), variable->form == AS_INTEGER ? LOAD_I64(0) : LOAD_F64(0));
    push(value);
}

static bool translate_load(int argument) {
    int number = current_variable(), opcode = current()->opcode;
    if (number < 0) return false;
    const Variable *variable = &job->region.variables[number];
    if (variable->place == IN_BUILTINS) {
        push_constant(variable->builtin);
    } else if (variable->form != AS_OBJECT) {
        load_unboxed(number, variable);
    } else {
        get_variable(variable);
        push((Value){AS_OBJECT, IN_VARIABLE, .variable = number, .type = fact_about_variable(number)->type});
        if (opcode == LOAD_FAST_CHECK || opcode == LOAD_DEREF) {
            get_object(from_top(0));
            miss_unless();
        }
    }
    if (opcode == LOAD_GLOBAL && (argument & 1)) push_constant(NULL);
    return true;
}

// The result of `max(x, y)` is often what the slot at `ADDRESS` holds already.
static void store_object_of_number(int position) {
    emit(GET(OBJECT_AT(position)), GET(ADDRESS), LOAD(0), I32_NE, IF(TYPE_NONE));
    emit(GET(ADDRESS), GET(OBJECT_AT(position)), HELPER(store_object, "ii>"), END);
}

// Stores a number that may have no object in the slot at `ADDRESS`.
static void store_number(int position) {
    const Value *value = &now.stack[position];
    if (value->source == BORROWED) {
        emit(GET(OBJECT_AT(position)), IF(TYPE_NONE));
        store_object_of_number(position);
        emit(ELSE);
    }
    emit(GET(ADDRESS));
    if (value->form == AS_INTEGER) emit(GET(INTEGER_AT(position)), HELPER(store_integer, "il>"));
    else if (value->form == AS_REAL) emit(GET(REAL_AT(position)), HELPER(store_real, "id>"));
    else emit(GET(REAL_AT(position)), GET(FLAG_AT(position)), HELPER(store_either, "idi>"));
    if (value->source == BORROWED) emit(END);
}

// Stores a value in the slot at `ADDRESS`. The instruction's operands are that value and all above it.
static void store_in_slot(int position, bool may_be_empty, PyTypeObject *old_type) {
    const Value *value = &now.stack[position];
    own_borrowed(position);
    note_effect();
    if (value->form != AS_OBJECT && value->form != AS_TRUTH && value->source != IN_VARIABLE) {
        store_number(position);
        now.may_postpone |= !dies_quietly(old_type);
        return;
    }
    emit(GET(ADDRESS));
    take(position);
    emit(GET(ADDRESS), FETCH(0));
    may_be_empty ? release_unless_null(old_type) : release(old_type);
    emit(STORE(0));
}

static void find_home(const Variable *variable) {
    int offset = get_home(variable);
    emit(I32(offset), I32_ADD, SET(ADDRESS));
}

// What the stack has from a variable must not change with it.
static void own_from_variable(int number, int depth) {
    for (int position = 0; position < depth; position++) {
        if (now.stack[position].source == IN_VARIABLE && now.stack[position].variable == number) own(position);
    }
    own_borrowed(depth);
}

static bool is_small_constant(int position) {
    int64_t number;
    return is_constant_integer(position, &number) && number >= -_PY_NSMALLNEGINTS && number < _PY_NSMALLPOSINTS;
}

static void store_unboxed(int number, const Variable *variable) {
    int position = from_top(0);
    bool is_integer = variable->form == AS_INTEGER;
    if (is_integer) read_integer(position, operand_kinds(0) & INTS, LEFT);
    else read_float(position, LEFT_REAL);
    const Value *value = &now.stack[position];
    bool may_lack_object = value->form != AS_OBJECT && value->source == BORROWED;

    own_from_variable(number, position);
    if (value->source == COMPUTED || is_small_constant(position)) {
        set_freshness(variable, NEWER_THAN_HOME);
    } else if (may_lack_object) {
        emit(GET(OBJECT_AT(position)), IF(TYPE_NONE));
        find_home(variable);
        store_object_of_number(position);
        set_freshness(variable, SAME_AS_HOME);
        emit(ELSE);
        set_freshness(variable, NEWER_THAN_HOME);
        emit(END);
    } else {
        find_home(variable);
        store_in_slot(position, true, &PyLong_Type);
        set_freshness(variable, SAME_AS_HOME);
    }
    if (is_integer) emit(I32(&unboxed.numbers[variable->slot]), GET(LEFT), STORE_I64(0));
    else emit(I32(&unboxed.numbers[variable->slot]), GET(LEFT_REAL), STORE_F64(0));
    now.readable |= slot_bit(variable);
    note_effect();
}

// After a comprehension, its variable gets back what it had before, which may be nothing.
static void restore_variable(int number, const Variable *variable) {
    int position = from_top(0);
    own_from_variable(number, position);
    own(position);
    checkpoint(job->at);
    emit(I32(variable->slot));
    get_object(position);
    emit(HELPER(restore_unboxed, "ii>i"));
    miss_unless();
    now.stack[position] = NOTHING;
    now.readable &= ~slot_bit(variable);
    note_effect();
}

static bool translate_store(int unused) {
    int number = current_variable(), position = from_top(0);
    if (number < 0) return false;
    const Variable *variable = &job->region.variables[number];
    if (variable->form == AS_OBJECT) {
        Fact *fact = fact_about_variable(number);
        PyTypeObject *type = now.stack[position].type;
        own_from_variable(number, position);
        find_home(variable);
        store_in_slot(position, variable->place != IN_GLOBALS && fact->type == NULL, fact->type);
        *fact = (Fact){type};
    } else if (operand_kinds(0) & ABSENT) {
        restore_variable(number, variable);
    } else {
        store_unboxed(number, variable);
    }
    pop(1);
    return true;
}

static bool translate_load_and_clear(int index) {
    int number = current_variable();
    const Variable *variable = &job->region.variables[number];
    own_from_variable(number, now.depth);
    get_variable(variable);
    push_owned(NULL);
    emit(GET(FRAME), I32(NULL), STORE(local_offset(index)));
    *fact_about_variable(number) = (Fact){0};
    if (variable->form != AS_OBJECT) {
        set_freshness(variable, UNREADABLE);
        now.readable &= ~slot_bit(variable);
    }
    return true;
}
