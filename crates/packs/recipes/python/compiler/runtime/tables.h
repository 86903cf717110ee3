// Dicts and sets, for keys whose hash and equality run no Python code: ints, strings, and tuples of those.
//
// The searches visit the places that CPython's do. So once one has ended without meeting another kind of key, CPython's
// own insertion meets none either.

#pragma once

// A helper's answer when it has done nothing, and the interpreter must do the work.
#define DECLINED (-1)

#define PERTURB_SHIFT 5
#define SET_LINEAR_PROBES 9
#define MOST_KEY_NESTING 3
// Below this size, an int is its own hash.
#define OWN_HASH_BITS 60

// A key is an object, or if that is null, an int that is its own hash.
typedef struct {
    PyObject *object;
    int64_t integer;
} Key;

static bool is_plain_tuple(PyObject *tuple, int nesting) {
    if (!PyTuple_CheckExact(tuple) || nesting == MOST_KEY_NESTING) return false;
    for (Py_ssize_t i = 0; i < Py_SIZE(tuple); i++) {
        PyObject *item = PyTuple_GET_ITEM(tuple, i);
        bool is_simple = PyLong_CheckExact(item) || PyUnicode_CheckExact(item) || PyBool_Check(item) || item == Py_None;
        if (!is_simple && !is_plain_tuple(item, nesting + 1)) return false;
    }
    return true;
}

static Py_hash_t hash_of_object(PyObject *key) {
    if (PyUnicode_CheckExact(key)) return _PyObject_HashFast(key);
    if (PyLong_CheckExact(key)) return judge_hash(key);
    return is_plain_tuple(key, 0) ? PyTuple_Type.tp_hash(key) : DECLINED;
}

JUDGE_INLINE Py_hash_t hash_of(Key key) {
    if (key.object != NULL) return hash_of_object(key.object);
    if ((uint64_t)(key.integer + (1LL << OWN_HASH_BITS)) >> (OWN_HASH_BITS + 1)) return DECLINED;
    return judge_hash_of_value(key.integer);
}

// For two keys with one hash, of which the second is plain.
static int objects_equal(PyObject *found, PyObject *key) {
    if (found == key) return true;
    if (Py_TYPE(found) != Py_TYPE(key)) return DECLINED;
    if (PyUnicode_CheckExact(key)) return _PyUnicode_EQ(found, key);
    if (!PyTuple_CheckExact(key)) return PyObject_RichCompareBool(found, key, Py_EQ);
    if (Py_SIZE(found) != Py_SIZE(key)) return DECLINED;
    for (Py_ssize_t i = 0; i < Py_SIZE(key); i++) {
        PyObject *theirs = PyTuple_GET_ITEM(found, i), *ours = PyTuple_GET_ITEM(key, i);
        int64_t a, b;
        int equal = judge_int_value(theirs, &a) && judge_int_value(ours, &b) ? a == b : objects_equal(theirs, ours);
        if (equal != true) return equal;
    }
    return true;
}

JUDGE_INLINE int is_key(PyObject *found, Key key) {
    if (key.object != NULL) return found == key.object ? true : objects_equal(found, key.object);
    int64_t value;
    return judge_int_value(found, &value) ? value == key.integer : DECLINED;
}

JUDGE_INLINE int entry_number(PyDictKeysObject *keys, size_t place) {
    if (keys->dk_log2_size < 8) return ((int8_t *)keys->dk_indices)[place];
    return keys->dk_log2_size < 16 ? ((int16_t *)keys->dk_indices)[place] : ((int32_t *)keys->dk_indices)[place];
}

// A key, which its value follows.
JUDGE_INLINE PyObject **pair_at(PyDictKeysObject *keys, int number) {
    return DK_IS_UNICODE(keys) ? &DK_UNICODE_ENTRIES(keys)[number].me_key : &DK_ENTRIES(keys)[number].me_key;
}

// Compiled code may hold a newer value than the globals do, and an instance's values are not in its entries.
JUDGE_INLINE bool is_special(PyDictObject *dict) {
    return (PyObject *)dict == running.frame->f_globals || dict == builtin_names || dict->ma_values != NULL;
}

// The slot of the key's value, null if there is none, or `DECLINED`.
JUDGE_INLINE PyObject **search_dict(PyDictObject *dict, Key key, Py_hash_t hash) {
    if (hash == DECLINED || is_special(dict)) return (PyObject **)DECLINED;
    PyDictKeysObject *keys = dict->ma_keys;
    size_t mask = DK_SIZE(keys) - 1, place = hash & mask;
    for (Py_uhash_t perturb = hash;; perturb >>= PERTURB_SHIFT, place = (place * 5 + perturb + 1) & mask) {
        int number = entry_number(keys, place);
        if (number == DKIX_EMPTY) return NULL;
        if (number == DKIX_DUMMY) continue;
        PyObject **pair = pair_at(keys, number);
        Py_hash_t found = DK_IS_UNICODE(keys) ? ((PyASCIIObject *)*pair)->hash : DK_ENTRIES(keys)[number].me_hash;
        int equal = found == hash ? is_key(*pair, key) : false;
        if (equal != false) return equal == DECLINED ? (PyObject **)DECLINED : pair + 1;
    }
}

static PyObject **find_value(PyDictObject *dict, PyObject *object, int64_t integer) {
    Key key = {object, integer};
    return search_dict(dict, key, hash_of(key));
}

// Gives the new value's slot. It uses up the reference to that value, which may be null for a lack of memory.
static Py_NO_INLINE PyObject **add_key(PyDictObject *dict, PyObject *key, Py_hash_t hash, PyObject *value) {
    bool failed = value == NULL || _PyDict_SetItem_KnownHash_LockHeld(dict, key, value, hash) < 0;
    Py_DECREF(key);
    Py_XDECREF(value);
    if (failed) {
        PyErr_Clear();
        return (PyObject **)DECLINED;
    }
    return pair_at(dict->ma_keys, dict->ma_keys->dk_nentries - 1) + 1;
}

// For an assignment. A new key holds `None` until then. `boxed` is the object that an unboxed key came from, if any.
static PyObject **find_or_add_value(PyDictObject *dict, PyObject *object, int64_t integer, PyObject *boxed) {
    Key key = {object, integer};
    Py_hash_t hash = hash_of(key);
    PyObject **slot = search_dict(dict, key, hash);
    return slot != NULL ? slot : add_key(dict, box_integer(integer, object ? object : boxed), hash, Py_None);
}

// If a later guard fails and the interpreter repeats this, it finds the value that it would have made.
static PyObject **find_or_make_value(JudgeDefaultDict *dict, PyObject *object, int64_t integer, PyObject *boxed) {
    PyObject **slot = find_value(&dict->dict, object, integer), *value;
    if (slot != NULL) return slot;
    PyTypeObject *factory = (PyTypeObject *)dict->default_factory;
    if (factory == &PyLong_Type) value = _PyLong_GetZero();
    else if (factory == &PyList_Type) value = PyList_New(0);
    else if (factory == &PySet_Type) value = PySet_New(NULL);
    else return (PyObject **)DECLINED;
    Py_hash_t hash = hash_of((Key){object, integer});
    return add_key(&dict->dict, box_integer(integer, object ? object : boxed), hash, value);
}

// The collector ignores a dict until it holds a container.
static void track_if_needed(PyObject *dict, PyObject *value) {
    if (!_PyObject_GC_IS_TRACKED(dict) && _PyObject_GC_MAY_BE_TRACKED(value)) _PyObject_GC_TRACK(dict);
}

JUDGE_INLINE int search_set(PySetObject *set, Key key, Py_hash_t hash) {
    if (hash == DECLINED) return DECLINED;
    size_t mask = set->mask, place = hash & mask;
    for (Py_uhash_t perturb = hash;; perturb >>= PERTURB_SHIFT, place = (place * 5 + 1 + perturb) & mask) {
        size_t last = place + SET_LINEAR_PROBES <= mask ? place + SET_LINEAR_PROBES : place;
        for (setentry *entry = &set->table[place]; entry <= &set->table[last]; entry++) {
            if (entry->key == NULL) return false;
            int equal = entry->hash == hash ? is_key(entry->key, key) : false;
            if (equal != false) return equal;
        }
    }
}

static int set_contains(PySetObject *set, PyObject *object, int64_t integer) {
    Key key = {object, integer};
    return search_set(set, key, hash_of(key));
}

int judge_set_add(PySetObject *set, PyObject *key, Py_hash_t hash);

static int add_to_set(PySetObject *set, PyObject *object, int64_t integer, PyObject *boxed) {
    Key key = {object, integer};
    Py_hash_t hash = hash_of(key);
    int found = search_set(set, key, hash);
    if (found != false) return found;
    PyObject *added = box_integer(integer, object ? object : boxed);
    bool failed = judge_set_add(set, added, hash) < 0;
    Py_DECREF(added);
    if (failed) PyErr_Clear();
    return failed ? DECLINED : true;
}

// Each of these advances an iterator, and gives the slot of the key. At the end it gives null, and changes nothing.

static PyObject **next_in_dict(JudgeDictIterator *iterator) {
    PyDictObject *dict = iterator->di_dict;
    if (dict == NULL || dict->ma_used != iterator->di_used || is_special(dict)) return (PyObject **)DECLINED;
    for (int number = iterator->di_pos; number < dict->ma_keys->dk_nentries; number++) {
        PyObject **pair = pair_at(dict->ma_keys, number);
        if (pair[1] == NULL) continue;
        if (iterator->len == 0) return (PyObject **)DECLINED;
        iterator->di_pos = number + 1, iterator->len--;
        return pair;
    }
    return NULL;
}

static PyObject **next_in_set(JudgeSetIterator *iterator) {
    PySetObject *set = iterator->si_set;
    if (set == NULL || set->used != iterator->si_used) return (PyObject **)DECLINED;
    for (int place = iterator->si_pos; place <= set->mask; place++) {
        PyObject **key = &set->table[place].key;
        if (*key == NULL || *key == _PySet_Dummy) continue;
        iterator->si_pos = place + 1, iterator->len--;
        return key;
    }
    return NULL;
}
