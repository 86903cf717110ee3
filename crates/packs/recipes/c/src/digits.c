/* Integers as text, for printf and for C++ streams. */
#include <judge/stream.h>

#include "runtime.h"

/* Engines turn a 32-bit division by a constant into a multiplication, but the meter would still charge for it. */
INLINE char *decimal_digit(char *end, u32 *value) {
    u32 rest = *value * 0xcccccccdull >> 35;
    *--end = '0' + (*value - rest * 10);
    *value = rest;
    return end;
}

char *__judge_digits(char *end, u64 value, unsigned base, int is_upper) {
    if (base != 10) {
        do *--end = (is_upper ? "0123456789ABCDEF" : "0123456789abcdef")[value & (base - 1)];
        while (value >>= base == 8 ? 3 : 4);
        return end;
    }
    for (; value >> 32; value /= 1000000000) {
        u32 group = value % 1000000000;
        for (int i = 0; i < 9; i++) end = decimal_digit(end, &group);
    }
    u32 rest = value;
    do end = decimal_digit(end, &rest);
    while (rest);
    return end;
}
