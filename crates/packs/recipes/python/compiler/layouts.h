// The beginnings of structures that CPython declares in no header. `edits.toml` has the compiler check each of them.

#pragma once

typedef struct {
    PyObject_VAR_HEAD
    void *blocks[2];
    Py_ssize_t indices[2];
    size_t state;
    Py_ssize_t maxlen;
} JudgeDeque;

typedef struct {
    PyDictObject dict;
    PyObject *default_factory;
} JudgeDefaultDict;

// Of a list, a tuple or a string. `it_seq` is null once it has ended.
typedef struct {
    PyObject_HEAD
    Py_ssize_t it_index;
    PyObject *it_seq;
} JudgeIterator;

typedef struct {
    PyObject_HEAD
    Py_ssize_t en_index;
    PyObject *en_sit;
} JudgeEnumerate;

typedef struct {
    PyObject_HEAD
    Py_ssize_t tuplesize;
    PyObject *ittuple;
} JudgeZip;

typedef struct {
    PyObject_HEAD
    PyDictObject *di_dict;
    Py_ssize_t di_used, di_pos;
    PyObject *di_result;
    Py_ssize_t len;
} JudgeDictIterator;

typedef struct {
    PyObject_HEAD
    PySetObject *si_set;
    Py_ssize_t si_used, si_pos, len;
} JudgeSetIterator;

#define JUDGE_SAME_FIELD(ours, theirs, field) _Static_assert(offsetof(ours, field) == offsetof(theirs, field), #field);
