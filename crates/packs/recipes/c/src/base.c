/* The object that every link begins with. It lays memory out as the meter's `lower` module expects.
 *
 * It also holds every routine that has a fixed price. A program that used one of their names would fail to link.
 */
#include "int128.h"
#include "x87.h"

/* The linker puts constants first and variables after them. These two alignments open a gap of over 256 MiB between
 * them, which is the stack. */
#define KEPT_IN(name, alignment) __attribute__((used, retain, section(name), aligned(alignment)))

KEPT_IN(".rodata.first", 16) static const char first_constant = 1;
KEPT_IN(".data_gap", 1 << 28) static char in_the_stack = 0;
/* A little overflow of an array in `main` lands here, and spares the variables. */
KEPT_IN(".data.first", 1 << 25) char __judge_stack_top[1024] = {1};

ROUTINE("bad free") void __judge_bad_free(void) { __builtin_trap(); }
