/* The 128-bit format in which both `long double` and `__float128` are kept, and what their arithmetic shares.
 *
 * The includer defines `operand`, which gives a value's bits as that type's arithmetic should see them.
 */
#pragma once

#include "runtime.h"

enum { BIAS = 16383, ALL_ONES = 0x7fff };
#define SIGN ((u128)1 << 127)
#define INTEGER_BIT ((u128)1 << 112)
#define INFINITE ((u128)ALL_ONES << 112)
/* As x86 makes it, with its sign set. */
#define NOT_A_NUMBER (SIGN | INFINITE | (u128)1 << 111)

INLINE u128 operand(long double value);

INLINE int exponent_of(u128 bits) { return high(bits) >> 48 & ALL_ONES; }
INLINE bool is_normal(u128 bits) { return exponent_of(bits) - 1u < ALL_ONES - 1; }
INLINE bool is_nan(u128 bits) { return (bits & ~SIGN) > INFINITE; }
INLINE u128 significand_of(u128 bits) { return (bits & (INTEGER_BIT - 1)) | INTEGER_BIT; }

/* Gives a subnormal number the form of a normal one, with an exponent below 1. */
INLINE void normalise(u128 bits, u128 *significand, int *exponent) {
    if (*exponent) return;
    int shift = leading_zeros(bits & ~SIGN) - 15;
    *significand = shift_left(bits & ~SIGN, shift);
    *exponent = 1 - shift;
}

/* Each of these gives the result where an operand is zero, infinite or not a number, and says whether one is. */
INLINE bool is_special_product(u128 a, u128 b, u128 *result) {
    u128 sign = (a ^ b) & SIGN, x = a & ~SIGN, y = b & ~SIGN;
    if (is_nan(a) || is_nan(b)) *result = is_nan(a) ? a : b;
    else if (x == INFINITE || y == INFINITE) *result = x && y ? sign | INFINITE : NOT_A_NUMBER;
    else if (!x || !y) *result = sign;
    else return false;
    return true;
}

INLINE bool is_special_quotient(u128 a, u128 b, u128 *result) {
    u128 sign = (a ^ b) & SIGN, x = a & ~SIGN, y = b & ~SIGN;
    if (is_nan(a) || is_nan(b)) *result = is_nan(a) ? a : b;
    else if (x == INFINITE || !y) *result = x == y ? NOT_A_NUMBER : sign | INFINITE;
    else if (!x || y == INFINITE) *result = sign;
    else return false;
    return true;
}

/* The first has the greater magnitude. */
INLINE bool is_special_sum(u128 a, u128 b, u128 *result) {
    if (exponent_of(a) == ALL_ONES) *result = (a ^ b) == SIGN && !is_nan(a) ? NOT_A_NUMBER : a;
    else if (!(b & ~SIGN)) *result = a & ~SIGN ? a : a & b;
    else return false;
    return true;
}

/* Below, at or above zero, as the first is below, at or above the second. */
INLINE int compare(long double left, long double right, int if_unordered) {
    u128 a = operand(left), b = operand(right);
    if (RARELY(exponent_of(a) == ALL_ONES || exponent_of(b) == ALL_ONES) && (is_nan(a) || is_nan(b)))
        return if_unordered;
    if (RARELY(!(high(a | b) << 1)) && !(u64)(a | b)) return 0;
    int64_t upper_a = high(a), upper_b = high(b);
    int order = upper_a != upper_b ? (upper_a > upper_b) - (upper_a < upper_b) : ((u64)a > (u64)b) - ((u64)a < (u64)b);
    return (upper_a & upper_b) < 0 ? -order : order;
}

/* The bits of the nearest number that has this many of fraction and of exponent. */
INLINE u64 narrowed(long double value, int fraction_bits, int exponent_bits) {
    u128 bits = operand(value), significand = significand_of(bits) << 15;
    int all_ones = (1 << exponent_bits) - 1, exponent = exponent_of(bits) - BIAS + all_ones / 2;
    u64 sign = high(bits) >> 63 << (fraction_bits + exponent_bits), infinite = (u64)all_ones << fraction_bits;
    if (RARELY(exponent - 1u >= all_ones - 1)) {
        if (exponent > 0) return sign | infinite | (u64)is_nan(bits) << (fraction_bits - 1);
        significand = shift_right_sticky(significand, 1 - exponent);
        exponent = 1;
    }
    u64 kept = high(significand) >> (63 - fraction_bits);
    u64 rest = high(significand) << (fraction_bits + 1) | ((u64)significand != 0);
    return sign | (((u64)(exponent - 1) << fraction_bits) + kept + ((rest | (kept & 1)) > TOP_BIT));
}

/* Out of range, the result is the least value, as on x86. */
INLINE int64_t to_signed(long double value) {
    u128 bits = operand(value);
    int power = exponent_of(bits) - BIAS;
    if (power < 0 || power > 62) return power < 0 ? 0 : INT64_MIN;
    int64_t magnitude = (u64)(significand_of(bits) >> 49) >> (63 - power);
    return bits & SIGN ? -magnitude : magnitude;
}

INLINE int to_int(long double value) {
    int64_t whole = to_signed(value);
    return whole == (int)whole ? whole : INT32_MIN;
}

/* A negative value wraps. */
INLINE u128 to_int128(long double value) {
    u128 bits = operand(value);
    int power = exponent_of(bits) - BIAS;
    if (power < 0 || power > 127) return power < 0 ? 0 : SIGN;
    u128 magnitude = significand_of(bits) << 15 >> (127 - power);
    return bits & SIGN ? -magnitude : magnitude;
}
