// Checks that the globals and built-ins are still where a region was compiled to find them.

#pragma once

static JudgeCompiling compiling;
// The interpreter's own built-ins. Code that has others is not compiled.
static PyDictObject *builtin_names;

static bool has_plain_globals(_PyInterpreterFrame *frame) {
    PyDictObject *globals = (PyDictObject *)frame->f_globals;
    return PyDict_CheckExact(globals) && globals->ma_keys->dk_kind == DICT_KEYS_UNICODE && globals != builtin_names
        && frame->f_builtins == (PyObject *)builtin_names && builtin_names->ma_keys->dk_kind == DICT_KEYS_UNICODE;
}

// Says where a name is now. That is nowhere if it is a built-in and `builtin` is null.
static Variable locate_name(_PyInterpreterFrame *frame, PyObject *name) {
    int index = _PyDictKeys_StringLookup(((PyDictObject *)frame->f_globals)->ma_keys, name);
    if (index >= 0) return (Variable){IN_GLOBALS, .index = index, .name = name};
    return (Variable){IN_BUILTINS, .name = name, .builtin = PyDict_GetItem((PyObject *)builtin_names, name)};
}

// Most changes, such as a new global, move none of the region's names.
static Py_NO_INLINE bool check_names_again(Region *region, _PyInterpreterFrame *frame) {
    if (compiling == JUDGE_NEVER || !has_plain_globals(frame)) return false;
    for (Variable *old = region->variables; old < region->variables + region->variable_count; old++) {
        if (old->name == NULL) continue;
        Variable now = locate_name(frame, old->name);
        if (now.place != old->place || now.index != old->index || now.builtin != old->builtin) {
            _PyFrame_GetCode(frame)->judge_profile->has_news = true;
            return false;
        }
    }
    PyDictKeysObject *keys = ((PyDictObject *)frame->f_globals)->ma_keys;
    uint32_t keys_version = _PyDictKeys_GetVersionForCurrentState(_PyInterpreterState_GET(), keys);
    if (keys_version == 0) return false;
    region->keys_version = keys_version;
    region->builtins_version = builtin_names->ma_version_tag;
    return true;
}

// Makes this the running region, unless its names have moved.
JUDGE_INLINE bool activate(Region *region, _PyInterpreterFrame *frame) {
    PyDictKeysObject *keys = ((PyDictObject *)frame->f_globals)->ma_keys;
    bool is_unchanged = keys->dk_version == region->keys_version
        && builtin_names->ma_version_tag == region->builtins_version;
    if (!is_unchanged && !check_names_again(region, frame)) return false;
    running.frame = frame;
    running.region = region;
    running.globals = _DK_ENTRIES(keys);
    return true;
}
