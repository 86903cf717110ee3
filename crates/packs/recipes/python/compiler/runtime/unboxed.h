// The variables that a region keeps as plain numbers.
//
// Each still has its *home* in the frame, a cell or the globals. They are written back before anything that could look
// there, and read again after it. A home holds a number or nothing meanwhile, so writing back runs no code.

#pragma once

typedef enum {
    // It is unbound, or holds another kind of number. It can be assigned.
    UNREADABLE,
    SAME_AS_HOME,
    NEWER_THAN_HOME,
} Freshness;

static struct {
    Number numbers[MOST_UNBOXED];
    uint8_t freshness[MOST_UNBOXED];
    // Whose they were last.
    _PyInterpreterFrame *frame;
} unboxed;

JUDGE_INLINE PyObject **home_of(const Variable *variable) {
    if (variable->place == IN_GLOBALS) return &running.globals[variable->index].me_value;
    PyObject **local = &running.frame->localsplus[variable->index];
    return variable->place == IN_CELL ? &((PyCellObject *)*local)->ob_ref : local;
}

// For one that is newer than its home.
static void write_back(int slot) {
    const Variable *variable = &running.region->unboxed[slot];
    unboxed.freshness[slot] = SAME_AS_HOME;
    if (variable->form == AS_INTEGER) store_integer(home_of(variable), unboxed.numbers[slot].integer);
    else store_real(home_of(variable), unboxed.numbers[slot].real);
}

static void write_back_from(int first_slot) {
    for (int slot = first_slot, count = running.region->unboxed_count; slot < count; slot++) {
        if (unboxed.freshness[slot] == NEWER_THAN_HOME) write_back(slot);
    }
}

// Fails for an object that might run code as it dies.
JUDGE_INLINE bool unbox_into(int slot, Form form, PyObject *object) {
    Freshness freshness = UNREADABLE;
    if (object == NULL || object == Py_None) {
    } else if (PyLong_CheckExact(object)) {
        int64_t value;
        if (!judge_digits_value(object, &value)) value = word_of_digits(object);
        unboxed.numbers[slot].integer = value;
        if (form == AS_INTEGER && value != NO_WORD) freshness = SAME_AS_HOME;
    } else if (PyFloat_CheckExact(object)) {
        unboxed.numbers[slot].real = PyFloat_AS_DOUBLE(object);
        if (form == AS_REAL) freshness = SAME_AS_HOME;
    } else if (!PyUnicode_CheckExact(object) && !PyBool_Check(object)) {
        return false;
    }
    unboxed.freshness[slot] = freshness;
    return true;
}

static bool read_homes_from(int first_slot) {
    const Region *region = running.region;
    unboxed.frame = running.frame;
    for (int slot = first_slot; slot < region->unboxed_count; slot++) {
        const Variable *variable = &region->unboxed[slot];
        if (!unbox_into(slot, variable->form, *home_of(variable))) {
            Profile *profile = _PyFrame_GetCode(running.frame)->judge_profile;
            profile->instructions[variable->user].misses++;
            profile->has_news = true;
            return false;
        }
    }
    return true;
}

// Assigns an object that may be null, as at the end of a comprehension. It uses up the reference unless it fails.
static int restore_unboxed(int slot, PyObject *object) {
    const Variable *variable = &running.region->unboxed[slot];
    if (!unbox_into(slot, variable->form, object)) return false;
    replace(home_of(variable), object);
    return true;
}
