/* rand() with glibc's sequence, on which test generators depend: x[i] = x[i - 3] + x[i - 31]. */
#include <stdlib.h>

#include "runtime.h"

static u32 history[32], position;
static bool is_seeded;

static u32 advance(void) {
    u32 i = position++;
    return history[i % 32] = history[(i - 3) % 32] + history[(i - 31) % 32];
}

static void start(unsigned seed) {
    int64_t value = (int)(history[0] = seed ? seed : 1);
    for (int i = 1; i < 31; i++) {
        value = value * 16807 % INT32_MAX;
        history[i] = value += value < 0 ? INT32_MAX : 0;
    }
    for (position = 31; position < 34; position++) history[position % 32] = history[position - 31];
    for (int i = 0; i < 310; i++) advance();
    is_seeded = true;
}

static int next(void) {
    if (RARELY(!is_seeded)) start(1);
    return advance() >> 1;
}

REPLACEABLE void srand(unsigned seed) { start(seed); }
REPLACEABLE void srandom(unsigned seed) { start(seed); }
REPLACEABLE int rand(void) { return next(); }
REPLACEABLE long random(void) { return next(); }
