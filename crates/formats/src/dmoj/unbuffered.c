// Compiled with a program whose output must reach the other side without a flush.
#include <stdio.h>

__attribute__((constructor(101))) static void write_at_once(void) { setvbuf(stdout, NULL, _IONBF, 0); }
