// Precompiled, and read before every file of CPython, nearly all of which include these headers anyway.

#include "Python.h"
#include "pycore_call.h"
#include "pycore_ceval.h"
#include "pycore_long.h"
#include "pycore_object.h"
#include "pycore_pyerrors.h"
#include "pycore_pystate.h"
#include "pycore_runtime.h"

// How many containers are being freed, one inside the other.
extern int judge_freeing;

PyObject *judge_range_length(PyObject *range);
