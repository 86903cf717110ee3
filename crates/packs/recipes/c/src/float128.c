/* IEEE arithmetic with all 113 bits, rounding to nearest. The compiler cannot tell `__float128` from `long double`, so
 * `float128.flags` sends both here in a program that names the first.
 */
#include "quad.h"

INLINE u128 operand(long double value) { return quad_bits(value); }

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
    u128 x = significand_of(a), y = significand_of(b), special;
    if (RARELY(exponent == ALL_ONES || !other)) {
        if (is_special_sum(a, b, &special)) return quad_of(special);
        normalise(a, &x, &exponent), normalise(b, &y, &other);
    }
    y = shift_right_sticky(y << 14, exponent - other);
    u128 sum = (a ^ b) & SIGN ? (x << 14) - y : (x << 14) + y;
    if (RARELY(!sum)) return quad_of(0);
    int shift = leading_zeros(sum);
    return pack(a & SIGN, exponent + 1 - shift, shift_left(sum, shift));
}

long double __wrap___addtf3(long double a, long double b) { return add(quad_bits(a), quad_bits(b)); }
long double __wrap___subtf3(long double a, long double b) { return add(quad_bits(a), quad_bits(b) ^ SIGN); }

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

long double __wrap___multf3(long double left, long double right) {
    u128 a = quad_bits(left), b = quad_bits(right), sign = (a ^ b) & SIGN, special;
    u128 x = significand_of(a), y = significand_of(b);
    int exponent = exponent_of(a), other = exponent_of(b);
    if (RARELY(!is_normal(a) || !is_normal(b))) {
        if (is_special_product(a, b, &special)) return quad_of(special);
        normalise(a, &x, &exponent), normalise(b, &y, &other);
    }
    u128 product = multiply(x, y);
    bool is_full = product >> 127;
    return pack(sign, exponent + other - BIAS + is_full, is_full ? product : product << 1);
}

/* Long division in digits of 39 bits. Each is guessed in double arithmetic and never too large, so
 * the remainder stays positive and below twice the divisor. */
INLINE u128 divide(u128 x, u128 y) {
    double scale = 0x1p39 / (int64_t)(y >> 52);
    u128 quotient = 0;
#pragma clang loop unroll(full)
    for (int i = 0; i < 3; i++) {
        u64 digit = (int64_t)((int64_t)(x >> 52) * scale - 0x1p-8);
        x = (x << 39) - y * digit;
        quotient = (quotient << 39) + digit;
    }
    if (x >= y) x -= y, quotient++;
    return quotient << 10 | (x != 0);
}

long double __wrap___divtf3(long double left, long double right) {
    u128 a = quad_bits(left), b = quad_bits(right), sign = (a ^ b) & SIGN, special;
    u128 x = significand_of(a), y = significand_of(b);
    int exponent = exponent_of(a), other = exponent_of(b);
    if (RARELY(!is_normal(a) || !is_normal(b))) {
        if (is_special_quotient(a, b, &special)) return quad_of(special);
        normalise(a, &x, &exponent), normalise(b, &y, &other);
    }
    if (x < y) x <<= 1, exponent--;
    return pack(sign, exponent - other + BIAS, divide(x, y));
}

int __wrap___letf2(long double a, long double b) { return compare(a, b, 1); }
int __wrap___getf2(long double a, long double b) { return compare(a, b, -1); }
int __wrap___eqtf2(long double, long double) ALIAS(__wrap___letf2);
int __wrap___netf2(long double, long double) ALIAS(__wrap___letf2);
int __wrap___lttf2(long double, long double) ALIAS(__wrap___letf2);
int __wrap___gttf2(long double, long double) ALIAS(__wrap___getf2);

double __wrap___trunctfdf2(long double value) { return __builtin_bit_cast(double, narrowed(value, 52, 11)); }
int64_t __wrap___fixtfdi(long double value) { return to_signed(value); }
int __wrap___fixtfsi(long double value) { return to_int(value); }
__int128 __wrap___fixtfti(long double value) { return to_int128(value); }
u128 __wrap___fixunstfti(long double value) { return to_int128(value); }
