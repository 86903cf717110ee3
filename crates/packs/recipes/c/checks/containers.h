/* What the standard containers call in a checked build. See the C++ pack's `preconditions.h`. */
#pragma once

#include "state.h"

_Noreturn void __judge_bad_index(uintptr_t container, size_t index, size_t length) { fail("index", container, index, length); }
_Noreturn void __judge_empty(uintptr_t container, uintptr_t function) { fail("empty", container, function, 0); }
_Noreturn void __judge_end_iterator(void) { fail("end iterator", 0, 0, 0); }
_Noreturn void __judge_precondition(uintptr_t condition) { fail("precondition", 0, condition, 0); }
