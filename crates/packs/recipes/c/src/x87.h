/* `long double` with x87's results: the quad format's exponent, and the first 64 bits of its significand.
 *
 * The compiler gives constants all 113 bits, so operands are rounded as they are read.
 */
#include "int128.h"
#include "quad.h"

INLINE u128 operand(long double value) { return x87_bits(value); }

typedef struct {
    /* Its top bit is set. */
    u64 significand;
    int exponent;
} Unpacked;

INLINE Unpacked unpack(u128 bits) { return (Unpacked){(u64)(bits >> 49) | TOP_BIT, exponent_of(bits)}; }

/* For a number that may be subnormal, but is not zero. */
INLINE Unpacked unpack_any(u128 bits) {
    if (exponent_of(bits)) return unpack(bits);
    int shift = __builtin_clzll(bits >> 49);
    return (Unpacked){(u64)(bits >> 49) << shift, 1 - shift};
}

/* `rest` is the fraction of a last place that follows the significand, and its own last bit is sticky. */
INLINE u128 pack(u128 sign, int exponent, u64 significand, u64 rest, bool is_ordinary) {
    if (!is_ordinary && exponent - 1u >= ALL_ONES - 1) {
        if (exponent > 0) return sign | INFINITE;
        u128 shifted = shift_right_sticky(join(significand, rest), 1 - exponent);
        significand = high(shifted), rest = shifted, exponent = 1;
    }
    u64 lower = (significand & 0x7fff) + ((rest | (significand & 1)) > TOP_BIT);
    return join(high(sign) + ((u64)(exponent - 1) << 48) + (significand >> 15) + (lower >> 15), lower << 49);
}

INLINE u128 add(u128 left, u128 right, bool is_ordinary) {
    /* The bits below the sign, less the last 49, which are zeros. */
    u64 upper_left = high(left) << 1, upper_right = high(right) << 1;
    bool is_swapped = upper_left < upper_right + ((u64)left < (u64)right);
    u128 a = is_swapped ? right : left, b = is_swapped ? left : right, special;
    Unpacked x = unpack(a), y = unpack(b);
    if (!is_ordinary) {
        if (is_special_sum(a, b, &special)) return special;
        x = unpack_any(a), y = unpack_any(b);
    }
    /* Both are placed one bit below the top of 128, which leaves room for a carry. */
    int distance = x.exponent - y.exponent;
    u64 x_upper = x.significand >> 1, x_lower = x.significand << 63;
    u64 y_upper = y.significand >> 1 >> (distance & 63), y_lower = y.significand << (63 - distance & 63);
    if (RARELY(distance > 63)) {
        if (distance > 65) return a;
        y_upper = 0, y_lower = y.significand >> (distance - 63) | (y.significand << (127 - distance) != 0);
    }
    u64 negation = (int64_t)high(a ^ b) >> 63;
    y_upper = (y_upper ^ negation) + (negation & !y_lower), y_lower = (y_lower ^ negation) - negation;
    u64 lower = x_lower + y_lower, upper = x_upper + y_upper + (lower < x_lower);
    if (RARELY(!upper)) {
        if (!lower) return 0;
        upper = lower, lower = 0, x.exponent -= 64;
    }
    int shift = __builtin_clzll(upper);
    u64 significand = upper << shift | lower >> 1 >> (63 - shift);
    return pack(a & SIGN, x.exponent + 1 - shift, significand, lower << shift, is_ordinary);
}

INLINE u128 subtract(u128 a, u128 b, bool is_ordinary) {
    return add(a, !is_ordinary && is_nan(b) ? b : b ^ SIGN, is_ordinary);
}

INLINE u128 times(u128 a, u128 b, bool is_ordinary) {
    u128 special;
    Unpacked x = unpack(a), y = unpack(b);
    if (!is_ordinary) {
        if (is_special_product(a, b, &special)) return special;
        x = unpack_any(a), y = unpack_any(b);
    }
    u128 product = multiply(x.significand, y.significand);
    u64 upper = high(product), lower = product, shift = ~upper >> 63;
    int exponent = x.exponent + y.exponent - BIAS + 1 - shift;
    return pack((a ^ b) & SIGN, exponent, upper << shift | (lower >> 63 & shift), lower << shift, is_ordinary);
}

INLINE u128 divided_by(u128 a, u128 b, bool is_ordinary) {
    u128 special;
    Unpacked x = unpack(a), y = unpack(b);
    if (!is_ordinary) {
        if (is_special_quotient(a, b, &special)) return special;
        x = unpack_any(a), y = unpack_any(b);
    }
    u64 shift = x.significand >= y.significand, rest = x.significand >> shift;
    u64 first = divide_step(&rest, (x.significand & shift) << 31, y.significand);
    u64 second = divide_step(&rest, 0, y.significand);
    /* A quotient is never half way between two numbers. */
    u64 fraction = rest > y.significand - rest ? TOP_BIT + 1 : rest != 0;
    return pack((a ^ b) & SIGN, x.exponent - y.exponent + BIAS - 1 + shift, first << 32 | second, fraction, is_ordinary);
}

/* Whether both lie between about 2^-4096 and 2^4096, so that no result can be special. */
INLINE bool are_ordinary(u128 a, u128 b) {
    const u64 LEAST = (u64)(BIAS - 4096) << 49;
    return ((high(a) * 2 - LEAST) | (high(b) * 2 - LEAST)) < (u64)8192 << 49;
}

/* The rare cases are in a routine of their own, so that the usual ones need few registers. The compiler calls these with
 * the place of the result first. */
#define OPERATION(export, name, compute)                                                              \
    ROUTINE(export " of any") void name##_of_any(u128 *result, u128 a, u128 b) { *result = compute(a, b, false); } \
    ROUTINE(export) void name(u128 *result, long double left, long double right) {                    \
        u128 a = operand(left), b = operand(right);                                                   \
        if (RARELY(!are_ordinary(a, b))) name##_of_any(result, a, b);                                 \
        else *result = compute(a, b, true);                                                           \
    }

OPERATION("x87 add", __addtf3, add)
OPERATION("x87 subtract", __subtf3, subtract)
OPERATION("x87 multiply", __multf3, times)
OPERATION("x87 divide", __divtf3, divided_by)

/* The double's root, one step of Newton's method, and then the remainder says which neighbour is nearest. */
ROUTINE("x87 square root") long double __judge_square_root(long double value) {
    u128 bits = operand(value);
    if (RARELY(!(bits & ~SIGN) || bits >= INFINITE))
        return quad_of(bits > SIGN && !is_nan(bits) ? NOT_A_NUMBER : bits);
    Unpacked x = unpack_any(bits);
    u64 shift = x.exponent & 1;
    u128 square = join(x.significand >> shift, (x.significand & shift) << 63);
    double rough = __builtin_sqrt((double)(int64_t)(high(square) >> 2));
    u64 root = rough < 0x1p31 ? (u64)(int64_t)(rough * 0x1p31) << 2 : UINT64_MAX;
    root += (int64_t)((int64_t)((square - multiply(root, root)) >> 32) * 0.25 / rough);
    u128 rest = square - multiply(root, root);
    root += (high(root - rest) >> 63) - (high(rest + root - 1) >> 63);
    return quad_of(pack(0, (x.exponent + BIAS) >> 1, root, 0, true));
}

ROUTINE("x87 compare") int __letf2(long double a, long double b) { return compare(a, b, 1); }
ROUTINE("x87 compare reversed") int __getf2(long double a, long double b) { return compare(a, b, -1); }
ROUTINE("x87 unordered") int __unordtf2(long double a, long double b) {
    return is_nan(quad_bits(a)) || is_nan(quad_bits(b));
}
int __eqtf2(long double, long double) ALIAS(__letf2);
int __netf2(long double, long double) ALIAS(__letf2);
int __lttf2(long double, long double) ALIAS(__letf2);
int __gttf2(long double, long double) ALIAS(__getf2);

INLINE long double of_integer(bool is_negative, u64 magnitude, int power) {
    if (!magnitude) return quad_of(is_negative ? SIGN : 0);
    int shift = __builtin_clzll(magnitude);
    u64 significand = magnitude << shift, exponent = BIAS + 62 + power - shift;
    return quad_of(join(((u64)is_negative << 63) + (exponent << 48) + (significand >> 15), significand << 49));
}

INLINE long double of_double(double value) {
    u64 bits = __builtin_bit_cast(u64, value), magnitude = bits & ~TOP_BIT, exponent = magnitude >> 52;
    if (RARELY(!exponent)) return of_integer(bits >> 63, magnitude, -1074);
    u64 raise = exponent == 0x7ff ? ALL_ONES - 0x7ff : BIAS - 1023;
    return quad_of(join((bits & TOP_BIT) + (magnitude >> 4) + (raise << 48), bits << 60));
}

ROUTINE("x87 from double") long double __extenddftf2(double value) { return of_double(value); }
ROUTINE("x87 from float") long double __extendsftf2(float value) { return of_double(value); }
ROUTINE("x87 from signed") long double __floatditf(int64_t value) {
    return of_integer(value < 0, value < 0 ? -(u64)value : value, 0);
}
ROUTINE("x87 from int") long double __floatsitf(int value) {
    return of_integer(value < 0, value < 0 ? -(u64)value : value, 0);
}
ROUTINE("x87 from unsigned") long double __floatunditf(u64 value) { return of_integer(false, value, 0); }

ROUTINE("x87 to double") double __trunctfdf2(long double value) {
    return __builtin_bit_cast(double, narrowed(value, 52, 11));
}
ROUTINE("x87 to float") float __trunctfsf2(long double value) {
    return __builtin_bit_cast(float, (u32)narrowed(value, 23, 8));
}
ROUTINE("x87 to signed") int64_t __fixtfdi(long double value) { return to_signed(value); }
ROUTINE("x87 to int") int __fixtfsi(long double value) { return to_int(value); }
ROUTINE("x87 to unsigned") u64 __fixunstfdi(long double value) {
    u128 bits = operand(value);
    return high(bits) >> 48 == BIAS + 63 ? unpack(bits).significand : to_signed(value);
}

ROUTINE("x87 round") long double __judge_round(long double value, Rounding way) {
    u128 bits = operand(value);
    Unpacked x = unpack(bits);
    int power = x.exponent - BIAS;
    if (power >= 63 || !(bits & ~SIGN)) return quad_of(bits);
    u128 fixed = shift_right_sticky(join(x.significand, 0), 63 - power);
    u64 whole = high(fixed), rest = fixed;
    bool is_negative = bits & SIGN, is_raised = false;
    if (way == TO_EVEN) is_raised = (rest | (whole & 1)) > TOP_BIT;
    else if (way == HALF_AWAY) is_raised = rest >= TOP_BIT;
    else if (way == (is_negative ? DOWNWARD : UPWARD)) is_raised = rest;
    return of_integer(is_negative, whole + is_raised, 0);
}
