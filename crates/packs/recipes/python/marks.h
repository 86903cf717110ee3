// A mark is an instruction that tells the watcher where the student's code is. It has the opcode `RESERVED`, which
// CPython never emits.

#pragma once

#include "probe.h"
#include "pycore_frame.h"

// Its argument is one of the first two, or twice a site with or without the third.
enum {
    // The call returns or yields.
    MARK_LEAVE = 0,
    // A loop goes round within one line.
    MARK_AGAIN = 1,
    // A generator goes on in the middle of the line, which is no new step.
    MARK_RESUMED = 1,
};

// Null unless the run is watched.
extern Probe *judge_watcher;

void judge_mark(_PyInterpreterFrame *frame, int mark);
void judge_handling(_PyInterpreterFrame *frame, _Py_CODEUNIT *handler, PyObject *error);

// The first site of a file whose code must have marks, or else -1.
int judge_marked_site(PyObject *filename);
