/* IEEE arithmetic for the 128-bit long double, rounding to nearest.
 *
 * compiler-rt's versions build on 128-bit shifts and products, each a call on this target.
 */
#include "runtime.h"

enum { BIAS = 16383, ALL_ONES = 0x7fff };
#define SIGN ((u128)1 << 127)
#define INTEGER_BIT ((u128)1 << 112)
#define INFINITE ((u128)ALL_ONES << 112)
#define NOT_A_NUMBER (INFINITE | (u128)1 << 111)

INLINE int exponent_of(u128 bits) { return high(bits) >> 48 & ALL_ONES; }
INLINE bool is_normal(u128 bits) { return exponent_of(bits) - 1u < ALL_ONES - 1; }
INLINE u128 significand_of(u128 bits) { return (bits & (INTEGER_BIT - 1)) | INTEGER_BIT; }

/* Gives a subnormal number the form of a normal one, with an exponent below 1. */
INLINE void normalise(u128 bits, u128 *significand, int *exponent) {
    if (*exponent) return;
    int shift = leading_zeros(bits & ~SIGN) - 15;
    *significand = shift_left(bits & ~SIGN, shift);
    *exponent = 1 - shift;
}

/* Rounds a significand whose top bit is set and whose last is sticky. */
INLINE long double pack(u128 sign, int exponent, u128 significand) {
    if (RARELY(exponent - 1u >= ALL_ONES - 1)) {
        if (exponent > 0) return quad_of(sign | INFINITE);
        significand = shift_right_sticky(significand, 1 - exponent);
        exponent = 1;
    }
    u64 lower = significand, round_up = ((lower & 0x7fff) + 0x3fff + (lower >> 15 & 1)) >> 15;
    return quad_of((significand >> 15) + round_up + join(high(sign) | (u64)(exponent - 1) << 48, 0));
}

INLINE long double add(u128 a, u128 b) {
    if ((a & ~SIGN) < (b & ~SIGN)) {
        u128 larger = b;
        b = a, a = larger;
    }
    int exponent = exponent_of(a), other = exponent_of(b);
    u128 x = significand_of(a), y = significand_of(b);
    if (RARELY(exponent == ALL_ONES || !other)) {
        if (exponent == ALL_ONES) return quad_of((a ^ b) == SIGN ? NOT_A_NUMBER : a);
        if (!(b & ~SIGN)) return quad_of(a & ~SIGN ? a : a & b);
        normalise(a, &x, &exponent), normalise(b, &y, &other);
    }
    y = shift_right_sticky(y << 14, exponent - other);
    u128 sum = (a ^ b) & SIGN ? (x << 14) - y : (x << 14) + y;
    if (RARELY(!sum)) return quad_of(0);
    int shift = leading_zeros(sum);
    return pack(a & SIGN, exponent + 1 - shift, shift_left(sum, shift));
}

long double __addtf3(long double a, long double b) { return add(quad_bits(a), quad_bits(b)); }
long double __subtf3(long double a, long double b) { return add(quad_bits(a), quad_bits(b) ^ SIGN); }

/* In limbs of 29 bits, whose products add up without overflow. The result lacks the last 98 bits. */
INLINE u128 multiply(u128 x, u128 y) {
    const u64 LIMB = (1 << 29) - 1;
    u64 x0 = x & LIMB, x1 = x >> 29 & LIMB, x2 = x >> 58 & LIMB, x3 = x >> 87;
    u64 y0 = y & LIMB, y1 = y >> 29 & LIMB, y2 = y >> 58 & LIMB, y3 = y >> 87;
    u64 c0 = x0 * y0;
    u64 c1 = x0 * y1 + x1 * y0 + (c0 >> 29);
    u64 c2 = x0 * y2 + x1 * y1 + x2 * y0 + (c1 >> 29);
    u64 c3 = x0 * y3 + x1 * y2 + x2 * y1 + x3 * y0 + (c2 >> 29);
    u64 c4 = x1 * y3 + x2 * y2 + x3 * y1 + (c3 >> 29);
    u64 c5 = x2 * y3 + x3 * y2 + (c4 >> 29);
    u64 c6 = x3 * y3 + (c5 >> 29);
    bool sticky = ((c0 | c1 | c2) & LIMB) | (c3 & 0x7ff);
    return join(c6 << 12 | (c5 & LIMB) >> 17, c5 << 47 | (c4 & LIMB) << 18 | (c3 & LIMB) >> 11 | sticky);
}

long double __multf3(long double left, long double right) {
    u128 a = quad_bits(left), b = quad_bits(right), sign = (a ^ b) & SIGN, x = significand_of(a), y = significand_of(b);
    int exponent = exponent_of(a), other = exponent_of(b);
    if (RARELY(!is_normal(a) || !is_normal(b))) {
        a &= ~SIGN, b &= ~SIGN;
        if (a > INFINITE || b > INFINITE) return a > INFINITE ? left : right;
        if (a == INFINITE || b == INFINITE) return quad_of(a && b ? sign | INFINITE : NOT_A_NUMBER);
        if (!a || !b) return quad_of(sign);
        normalise(a, &x, &exponent), normalise(b, &y, &other);
    }
    u128 product = multiply(x, y);
    bool is_full = product >> 127;
    return pack(sign, exponent + other - BIAS + is_full, is_full ? product : product << 1);
}

/* The low 128 bits. */
INLINE u128 times_digit(u128 x, u64 digit) {
    u64 x0 = (u32)x, x1 = (u64)x >> 32, d0 = (u32)digit, d1 = digit >> 32;
    u64 low = x0 * d0, middle = x1 * d0 + (low >> 32), cross = x0 * d1 + (u32)middle;
    return join(high(x) * digit + x1 * d1 + (middle >> 32) + (cross >> 32), cross << 32 | (u32)low);
}

/* Long division in digits of 39 bits. Each is guessed in double arithmetic and never too large, so
 * the remainder stays positive and below twice the divisor. */
INLINE u128 divide(u128 x, u128 y) {
    double scale = 0x1p39 / (int64_t)(y >> 52);
    u128 quotient = 0;
#pragma clang loop unroll(full)
    for (int i = 0; i < 3; i++) {
        u64 digit = (int64_t)((int64_t)(x >> 52) * scale - 0x1p-8);
        x = (x << 39) - times_digit(y, digit);
        quotient = (quotient << 39) + digit;
    }
    if (x >= y) x -= y, quotient++;
    return quotient << 10 | (x != 0);
}

long double __divtf3(long double left, long double right) {
    u128 a = quad_bits(left), b = quad_bits(right), sign = (a ^ b) & SIGN, x = significand_of(a), y = significand_of(b);
    int exponent = exponent_of(a), other = exponent_of(b);
    if (RARELY(!is_normal(a) || !is_normal(b))) {
        a &= ~SIGN, b &= ~SIGN;
        if (a > INFINITE || b > INFINITE) return a > INFINITE ? left : right;
        if (a == INFINITE || !b) return quad_of(a == b ? NOT_A_NUMBER : sign | INFINITE);
        if (!a || b == INFINITE) return quad_of(sign);
        normalise(a, &x, &exponent), normalise(b, &y, &other);
    }
    if (x < y) x <<= 1, exponent--;
    return pack(sign, exponent - other + BIAS, divide(x, y));
}

INLINE long double of_integer(bool is_negative, u64 magnitude) {
    if (!magnitude) return quad_of(0);
    int shift = __builtin_clzll(magnitude);
    return pack(is_negative ? SIGN : 0, BIAS + 63 - shift, join(magnitude << shift, 0));
}

long double __floatsitf(int value) { return of_integer(value < 0, value < 0 ? -(u64)value : value); }
long double __floatditf(int64_t value) { return of_integer(value < 0, value < 0 ? -(u64)value : value); }
long double __floatunsitf(u32 value) { return of_integer(false, value); }
long double __floatunditf(u64 value) { return of_integer(false, value); }

/* Out of range, the result is the least value, as on x86. */
int64_t __fixtfdi(long double value) {
    u128 bits = quad_bits(value);
    int power = exponent_of(bits) - BIAS;
    if (power < 0 || power > 62) return power < 0 ? 0 : INT64_MIN;
    int64_t magnitude = (u64)(significand_of(bits) >> 49) >> (63 - power);
    return bits & SIGN ? -magnitude : magnitude;
}

int __fixtfsi(long double value) {
    int64_t whole = __fixtfdi(value);
    return whole == (int)whole ? whole : INT32_MIN;
}
