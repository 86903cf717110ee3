/* 128-bit products and shifts, and division, which is mostly met as `(__int128)a * b % m`. */
#pragma once

#include "runtime.h"

typedef __int128 i128;

typedef struct {
    u128 quotient, remainder;
} Division;

ROUTINE("high product") u64 __judge_high_product(u64 x, u64 y) {
    u64 x0 = (u32)x, x1 = x >> 32, y0 = (u32)y, y1 = y >> 32;
    u64 middle = x1 * y0 + (x0 * y0 >> 32), cross = opaque(x0 * y1 + (u32)middle);
    return x1 * y1 + (middle >> 32) + (cross >> 32);
}

INLINE u128 multiply(u128 x, u128 y) {
    return join(__judge_high_product(x, y) + high(x) * (u64)y + (u64)x * high(y), (u64)x * (u64)y);
}

ROUTINE("i128 multiply") u128 __multi3(u128 x, u128 y) { return multiply(x, y); }

/* One 32-bit digit of (*rest : next) / divisor, whose top bit is set. The guess is at most 2 too large. */
INLINE u64 divide_step(u64 *rest, u32 next, u64 divisor) {
    u64 digit = *rest / (divisor >> 32), have = (*rest - digit * (divisor >> 32)) << 32 | next;
    u64 need = digit * (u32)divisor, left = have - need;
    if (have < need) {
        bool is_far = -left > divisor;
        digit -= 1 + is_far, left += divisor << is_far;
    }
    *rest = left;
    return digit;
}

/* The quotient must fit in 64 bits. */
INLINE Division divide_narrow(u64 upper, u64 lower, u64 divisor) {
    int shift = __builtin_clzll(divisor);
    u64 rest = upper << shift | lower >> 1 >> (63 - shift);
    lower <<= shift, divisor <<= shift;
    u64 first = divide_step(&rest, lower >> 32, divisor), second = divide_step(&rest, lower, divisor);
    return (Division){first << 32 | second, rest >> shift};
}

/* The leading 64 bits of the divisor give a quotient that is at most 1 too small. */
INLINE Division divide_wide(u128 x, u128 y) {
    int shift = __builtin_clzll(high(y));
    u64 guess = (u64)divide_narrow(high(x) >> 1, x >> 1, high(shift_left(y, shift))).quotient >> (63 - shift);
    guess -= guess != 0;
    u128 rest = x - multiply(guess, y);
    return rest >= y ? (Division){guess + 1, rest - y} : (Division){guess, rest};
}

INLINE Division divide(u128 x, u128 y) {
    if (RARELY(high(y))) return divide_wide(x, y);
    u64 divisor = y, upper = high(x), leading = 0;
    if (!upper) return (Division){(u64)x / divisor, (u64)x - (u64)x / divisor * divisor};
    if (upper >= divisor) leading = upper / divisor, upper -= leading * divisor;
    Division result = divide_narrow(upper, x, divisor);
    return (Division){join(leading, result.quotient), result.remainder};
}

INLINE u128 negated_if(bool is_negative, u128 x) { return RARELY(is_negative) ? -x : x; }
INLINE u128 magnitude(i128 x) { return negated_if(x < 0, x); }

ROUTINE("i128 divide") u128 __udivti3(u128 x, u128 y) { return divide(x, y).quotient; }
ROUTINE("i128 remainder") u128 __umodti3(u128 x, u128 y) { return divide(x, y).remainder; }

ROUTINE("i128 divide signed") i128 __divti3(i128 x, i128 y) {
    return negated_if((x ^ y) < 0, divide(magnitude(x), magnitude(y)).quotient);
}

ROUTINE("i128 remainder signed") i128 __modti3(i128 x, i128 y) {
    return negated_if(x < 0, divide(magnitude(x), magnitude(y)).remainder);
}

/* `fill` is what comes in from the left: all zeros or all ones. */
INLINE u128 shift_right(u128 x, int count, u64 fill) {
    u64 upper = high(x), lower = x;
    if (count >= 64) return join(fill, fill << 1 << (127 - count) | upper >> (count - 64));
    return join(fill << 1 << (63 - count) | upper >> count, upper << 1 << (63 - count) | lower >> count);
}

ROUTINE("i128 shift left") u128 __ashlti3(u128 x, int count) { return shift_left(x, count & 127); }
ROUTINE("i128 shift right") u128 __lshrti3(u128 x, int count) { return shift_right(x, count & 127, 0); }
ROUTINE("i128 shift right signed") i128 __ashrti3(i128 x, int count) {
    return shift_right(x, count & 127, -(u64)(x < 0));
}
