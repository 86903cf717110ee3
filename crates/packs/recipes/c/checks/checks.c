/* The runtime of a checked build, in one object. It follows `base.o` in the link, and nothing in either is checked.
 *
 * Clang's AddressSanitizer only marks the edges of variables here. `crates/inspect` adds a check to every access of
 * the linked module, so the libraries are checked too. At a fault, the runtime writes it down and traps.
 *
 * What it has in place of a library function is weak, since a program may have its own `strlen` or `operator new`.
 */
#include "access.h"
#include "containers.h"
#include "heap.h"
#include "leaks.h"
#include "lines.h"
#include "operations.h"
#include "operators.h"
#include "variables.h"

extern char __judge_stack_top;

/* After the streams have their buffers, and before any constructor of the program's. */
__attribute__((constructor(61))) static void start_checking(void) {
    /* With this many constants or variables, the shadow has no room. */
    if ((uintptr_t)&__judge_stack_top != STACK_TOP || (uintptr_t)&__heap_base >= COVERED_END) __builtin_trap();
    runtime.input = stdin;
    runtime.flags = judge_probe(PROBE_START, (uintptr_t)&probe, (uintptr_t)&runtime, 0);
    if (runtime.flags & PROBE_WANTS_STREAMS) setvbuf(stdout, NULL, _IONBF, 0);
    if (runtime.flags & PROBE_WANTS_LEAKS) atexit(find_leaks);
}
