// expect: TLE
// shows: Ran for longer than 0.2 s
// Each step waits for memory. At the price of a load that hits the cache, all of them would fit the limit.
#include <stdio.h>

enum { COUNT = 15 << 20, JUMP = 6000011 };
unsigned next[COUNT];

int main(void) {
    for (unsigned i = 0; i < COUNT; i++) next[i] = i < COUNT - JUMP ? i + JUMP : i + JUMP - COUNT;
    unsigned at = 0;
    for (int step = 0; step < 20000000; step++) at = next[at];
    printf("%u\n", at);
}
