// Never ends, and every step misses the cache.
#include <stdio.h>

enum { COUNT = 1 << 25 };
unsigned next[COUNT];

int main(void) {
    for (unsigned i = 0; i < COUNT; i++) next[i] = (i * 1664525u + 1013904223u) % COUNT;
    unsigned at = 0;
    while (at != -1u) at = next[at];
    puts("done");
}
