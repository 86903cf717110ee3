// The model of the stack: reading its values, owning them, and dropping them.
//
// Functions named `get_…` and `take` leave something on WebAssembly's stack, and those named `push_…` take it from
// there.

#pragma once

#define NOTHING ((Value){AS_OBJECT, CONSTANT})
#define WHOLE_WORD 64
// CPython's table of the strings of one ASCII character.
#define CHARACTERS (_Py_SINGLETON(strings).ascii)

static int from_top(int distance) { return now.depth - 1 - distance; }

static int local_offset(int index) { return offsetof(_PyInterpreterFrame, localsplus) + index * sizeof(PyObject *); }

static int stack_offset(int position) { return local_offset(job->code->co_nlocalsplus + position); }

static Variable *variable_of(const Value *value) { return &job->region.variables[value->variable]; }

// What is noted of a variable that has no place among the facts is forgotten at once.
static Fact *fact_about_variable(int number) {
    static Fact forgotten;
    forgotten = (Fact){0};
    return number >= 0 && number < MOST_FACTS ? &now.facts[number] : &forgotten;
}

static Fact *fact_about(const Value *value) {
    return fact_about_variable(value->source == IN_VARIABLE ? value->variable : -1);
}

// Leaves an address, and gives the offset of the variable's home from it.
static int get_home(const Variable *variable) {
    if (variable->place == IN_GLOBALS) {
        emit(I32(&running.globals), LOAD(0));
        return variable->index * sizeof(PyDictUnicodeEntry) + offsetof(PyDictUnicodeEntry, me_value);
    }
    emit(GET(FRAME));
    if (variable->place == IN_FRAME) return local_offset(variable->index);
    emit(LOAD(local_offset(variable->index)));
    return offsetof(PyCellObject, ob_ref);
}

// The object in a variable, which may be null.
static void get_variable(const Variable *variable) {
    if (variable->form != AS_OBJECT) {
        emit(I32(&unboxed.freshness[variable->slot]), LOAD_BYTE(0), I32(NEWER_THAN_HOME), I32_EQ);
        emit(IF(TYPE_NONE), I32(variable->slot), HELPER(write_back, "i>"), END);
    }
    int offset = get_home(variable);
    emit(LOAD(offset));
}

// A value's object, without a reference. It is null for a number that has none.
static void get_object(int position) {
    const Value *value = &now.stack[position];
    if (value->form == AS_TRUTH) emit(I32(Py_True), I32(Py_False), GET(FLAG_AT(position)), SELECT);
    else if (value->source == OWNED) emit(GET(FRAME), LOAD(stack_offset(position)));
    else if (uses_object(value)) emit(GET(OBJECT_AT(position)));
    else if (value->source == IN_VARIABLE) get_variable(variable_of(value));
    else emit(I32(value->constant));
}

static bool is_immortal(const Value *value) {
    if (value->source == CONSTANT) return value->constant == NULL || _Py_IsImmortal(value->constant);
    return value->is_character || value->type == &PyBool_Type;
}

// Changes the count of the object in a local by `step`, unless it is immortal, and leaves the new count in
// `REFERENCES`.
static void change_references(int local, Op step) {
    emit(GET(local), GET(local), LOAD(0), TEE(REFERENCES));
    emit(GET(REFERENCES), I32(_Py_IMMORTAL_REFCNT), I32_NE, step, TEE(REFERENCES), STORE(0));
}

// Leaves a reference to the value's object. An owned value gives up its own.
static void take(int position) {
    Value *value = &now.stack[position];
    bool may_lack_object = value->form != AS_OBJECT && value->form != AS_TRUTH && value->source != IN_VARIABLE;
    note_effect();
    if (may_lack_object) {
        emit(GET(uses_integer(value) ? INTEGER_AT(position) : REAL_AT(position)));
        if (value->form == AS_EITHER) emit(GET(FLAG_AT(position)));
        get_object(position);
        if (value->form == AS_INTEGER) emit(HELPER(box_integer, "li>i"));
        else emit(value->form == AS_REAL ? HELPER(box_real, "di>i") : HELPER(box_either, "dii>i"));
        return;
    }
    get_object(position);
    if (value->source == OWNED) {
        *value = NOTHING;
    } else if (!is_immortal(value)) {
        emit(TEE(POINTER));
        change_references(POINTER, I32_ADD);
    }
}

static void own(int position) {
    Value *value = &now.stack[position];
    if (value->source == OWNED) return;
    emit(GET(FRAME));
    take(position);
    emit(STORE(stack_offset(position)));
    *value = (Value){AS_OBJECT, OWNED, .is_character = value->is_character, .type = value->type};
}

static void own_all(void) {
    for (int position = 0; position < now.depth; position++) own(position);
}

// Comes before anything that may free or overwrite an object, for the values below this depth.
static void own_borrowed(int depth) {
    for (int position = 0; position < depth; position++) {
        if (now.stack[position].source == BORROWED && !is_immortal(&now.stack[position])) own(position);
    }
}

// Gives an operand an object, in such a way that guards may still follow.
static void require_object(int position) {
    const Value *value = &now.stack[position];
    if (value->form == AS_OBJECT || value->form == AS_TRUTH || value->source == IN_VARIABLE) return;
    own(position);
    checkpoint(job->at);
}

static void push(Value value) {
    int position = now.depth++;
    now.stack[position] = value;
    if (uses_object(&value)) emit(SET(OBJECT_AT(position)));
    if (uses_flag(&value)) emit(SET(FLAG_AT(position)));
    if (uses_integer(&value)) emit(SET(INTEGER_AT(position)));
    if (uses_real(&value)) emit(SET(REAL_AT(position)));
}

static Value number_value(Form form, Source source, int bits) {
    PyTypeObject *types[] = {[AS_INTEGER] = &PyLong_Type, [AS_REAL] = &PyFloat_Type, [AS_TRUTH] = &PyBool_Type};
    return (Value){form, source, Py_MIN(bits, WHOLE_WORD), .type = types[form]};
}

static void push_integer(int bits) { push(number_value(AS_INTEGER, COMPUTED, bits)); }

static void push_real(void) { push(number_value(AS_REAL, COMPUTED, 0)); }

static void push_truth(void) { push(number_value(AS_TRUTH, COMPUTED, 0)); }

static void push_borrowed(void) { push((Value){AS_OBJECT, BORROWED}); }

// Takes the code of an ASCII character.
static void push_character(void) {
    emit(I32(sizeof CHARACTERS[0]), I32_MUL, I32(CHARACTERS), I32_ADD);
    push((Value){AS_OBJECT, BORROWED, .is_character = true, .type = &PyUnicode_Type});
}

static void push_constant(PyObject *object) {
    Value value = {AS_OBJECT, CONSTANT, .constant = object, .type = object ? Py_TYPE(object) : NULL};
    value.is_character = (uintptr_t)object - (uintptr_t)CHARACTERS < sizeof CHARACTERS;
    push(value);
}

// Takes a new reference.
static void push_owned(PyTypeObject *type) {
    emit(SET(POINTER), GET(FRAME), GET(POINTER), STORE(stack_offset(now.depth)));
    push((Value){AS_OBJECT, OWNED, .type = type});
    note_effect();
}

static bool dies_quietly(PyTypeObject *type) {
    return type == &PyLong_Type || type == &PyFloat_Type || type == &PyUnicode_Type || type == &PyRangeIter_Type;
}

// Takes a reference, and has it dropped at the end of the instruction. The type may be unknown.
static void release(PyTypeObject *type) {
    if (now.dying_count == MOST_DYING - 1) return report_fault("an instruction drops too many references");
    emit(SET(DYING(now.dying_count)));
    now.dying_count++;
    now.may_postpone |= !dies_quietly(type);
    note_effect();
}

static void release_unless_null(PyTypeObject *type) {
    emit(TEE(POINTER), I32(Py_None), GET(POINTER), SELECT);
    release(type);
}

static void pop(int count) {
    for (int position = now.depth - count; position < now.depth; position++) {
        const Value *value = &now.stack[position];
        if (value->source != OWNED || is_immortal(value)) continue;
        get_object(position);
        release(value->type);
    }
    now.depth -= count;
}

static void expect_type(int position, PyTypeObject *type) {
    Value *value = &now.stack[position];
    if (value->type == type) return;
    if (value->type != NULL || value->form != AS_OBJECT) return miss_always();
    get_object(position);
    emit(FETCH(offsetof(PyObject, ob_type)), I32(type), I32_NE);
    miss_if();
    value->type = type;
    fact_about(value)->type = type;
}

static void copy_locals(const Value *value, int from, int to) {
    if (uses_integer(value)) emit(GET(INTEGER_AT(from)), SET(INTEGER_AT(to)));
    if (uses_real(value)) emit(GET(REAL_AT(from)), SET(REAL_AT(to)));
    if (uses_flag(value)) emit(GET(FLAG_AT(from)), SET(FLAG_AT(to)));
    if (uses_object(value)) emit(GET(OBJECT_AT(from)), SET(OBJECT_AT(to)));
}

static bool translate_copy(int distance) {
    int from = from_top(distance - 1);
    // In `a = b = n + 1`, both get one object. Other copies are of an index, or of the middle of `a < b < c`.
    if (distance == 1 && current()[1].opcode != TO_BOOL) require_object(from);
    Value value = now.stack[from];
    if (value.source == OWNED) {
        value.source = BORROWED;
        get_object(from);
        push(value);
    } else {
        copy_locals(&value, from, now.depth);
        now.stack[now.depth++] = value;
    }
    return true;
}

static bool translate_swap(int distance) {
    int low = from_top(distance - 1), high = from_top(0), spare = now.depth;
    Value was_low = now.stack[low], was_high = now.stack[high];
    if (was_low.source == OWNED) emit(GET(FRAME), GET(FRAME), LOAD(stack_offset(low)));
    if (was_high.source == OWNED) emit(GET(FRAME), GET(FRAME), LOAD(stack_offset(high)), STORE(stack_offset(low)));
    if (was_low.source == OWNED) emit(STORE(stack_offset(high)));
    if (was_low.source == OWNED || was_high.source == OWNED) note_effect();
    copy_locals(&was_low, low, spare);
    copy_locals(&was_high, high, low);
    copy_locals(&was_low, spare, high);
    now.stack[low] = was_high, now.stack[high] = was_low;
    return true;
}
