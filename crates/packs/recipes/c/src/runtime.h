/* Shared by the routines that take the place of wasi-libc's and the compiler's own. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t u32;
typedef uint64_t u64;
typedef unsigned __int128 u128;

/* A program may define a function of the same name, as it may with a shared C library. */
#define REPLACEABLE __attribute__((weak))
#define INLINE static inline __attribute__((always_inline))
#define ALIAS(name) __attribute__((alias(#name)))
/* The meter knows it by this name, and charges a fixed price. It may hold no loop, and call no other code. */
#define ROUTINE(name) __attribute__((export_name(name), noinline))
#define TOP_BIT ((u64)1 << 63)
#define RARELY(condition) __builtin_expect(!!(condition), 0)

INLINE bool is_digit(int c) { return (unsigned)(c - '0') < 10; }
INLINE bool is_space(int c) { return c == ' ' || (unsigned)(c - '\t') < 5; }

/* The value of a digit in any base, or more than any base. */
INLINE unsigned digit_value(int c) {
    return is_digit(c) ? c - '0' : (unsigned)((c | 32) - 'a') < 26 ? (c | 32) - 'a' + 10 : 99;
}

/* Hides where a value came from. The compiler would otherwise see what a library function does, and have it call itself. */
INLINE u64 opaque(u64 x) {
    __asm__("" : "+r"(x));
    return x;
}

INLINE u64 high(u128 x) { return x >> 64; }
INLINE u128 join(u64 upper, u64 lower) { return (u128)upper << 64 | lower; }
INLINE int leading_zeros(u128 x) { return high(x) ? __builtin_clzll(high(x)) : 64 + __builtin_clzll(x); }

/* The compiler would call a library for a 128-bit shift by a variable count. */
INLINE u128 shift_left(u128 x, int count) {
    u64 lower = x;
    return count < 64 ? join(high(x) << count | lower >> 1 >> (63 - count), lower << count)
                      : join(lower << (count - 64), 0);
}

/* Sets the last bit if any was lost, which is all that rounding needs to know of them. */
INLINE u128 shift_right_sticky(u128 x, int count) {
    u64 upper = high(x), lower = x;
    if (count < 64)
        return join(upper >> count, upper << 1 << (63 - count) | lower >> count | (lower << 1 << (63 - count) != 0));
    if (count < 128) return upper >> (count - 64) | ((upper << 1 << (127 - count) | lower) != 0);
    return x != 0;
}

INLINE u128 quad_bits(long double x) { return __builtin_bit_cast(u128, x); }
INLINE long double quad_of(u128 bits) { return __builtin_bit_cast(long double, bits); }

/* The bits of a long double, rounded to the 64 that x87 has in a significand. Only a constant can have more. */
INLINE u128 x87_bits(long double x) {
    const u64 LAST_PLACE = (u64)1 << 49;
    u64 upper = high(quad_bits(x)), lower = quad_bits(x);
    if (RARELY(lower % LAST_PLACE)) {
        u64 raised = lower + LAST_PLACE / 2 - 1 + (lower / LAST_PLACE & 1);
        upper += raised < lower, lower = raised & -LAST_PLACE;
    }
    return join(upper, lower);
}

typedef enum { TO_EVEN, HALF_AWAY, DOWNWARD, UPWARD, TOWARD_ZERO } Rounding;

/* The length modifier of a printf or scanf conversion. */
typedef enum { CHAR, SHORT, PLAIN, LONG, LONG_LONG, LONG_DOUBLE } Length;

INLINE Length parse_length(const char **format) {
    const char *at = *format;
    Length length = PLAIN;
    switch (*at) {
    case 'h': length = at[1] == 'h' ? (at++, CHAR) : SHORT; break;
    case 'l': length = at[1] == 'l' ? (at++, LONG_LONG) : LONG; break;
    case 'z': case 't': case 'j': length = LONG; break;
    case 'q': length = LONG_LONG; break;
    case 'L': length = LONG_DOUBLE; break;
    case 'I': /* Windows: I64 and I32. */
        if (!at[1] || !at[2]) return PLAIN;
        length = at[1] == '6' ? LONG_LONG : PLAIN;
        at += 2;
        break;
    default: return PLAIN;
    }
    *format = at + 1;
    return length;
}

INLINE void store_integer(void *place, Length length, u64 value) {
    if (length == CHAR) *(uint8_t *)place = value;
    else if (length == SHORT) *(uint16_t *)place = value;
    else if (length == PLAIN) *(u32 *)place = value;
    else *(u64 *)place = value;
}
