/* Long integers in 32-bit limbs, the least significant first, for exact decimal conversions. */
#pragma once

#include "runtime.h"

enum { BILLION = 1000000000 };

/* Returns the limb that overflows. */
static inline u32 limbs_multiply_add(u32 *limbs, int count, u32 factor, u32 addend) {
    u64 carry = addend;
    for (int i = 0; i < count; i++) {
        carry += (u64)limbs[i] * factor;
        limbs[i] = carry;
        carry >>= 32;
    }
    return carry;
}

/* Returns the remainder. */
static inline u32 limbs_divide(u32 *limbs, int count, u32 divisor) {
    u64 rest = 0;
    while (count--) {
        rest = rest << 32 | limbs[count];
        limbs[count] = rest / divisor;
        rest -= (u64)limbs[count] * divisor;
    }
    return rest;
}

/* The count without leading zero limbs. */
static inline int limbs_used(const u32 *limbs, int count) {
    while (count && !limbs[count - 1]) count--;
    return count;
}
