/* strtod and its kin, exactly rounded and without long double arithmetic. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "limbs.h"

/* No further digit can change how a long double rounds, except by not being zero. */
enum { MOST_DIGITS = 11600 };

/* The digits from `first`, less any point among them, times 10 (or, in base 16, 2) to the `power`. */
typedef struct {
    const char *first;
    int count, base, power;
    bool has_more;
    /* The same digits, if there are at most 19. */
    u64 small;
} Numeral;

static bool skip_word(const char **text, const char *word) {
    const char *at = *text;
    while (*word) if ((*at++ | 32) != *word++) return false;
    return *text = at, true;
}

/* Returns the end of the numeral, or null if there is none. */
static const char *read_numeral(const char *at, Numeral *numeral) {
    bool is_hex = at[0] == '0' && (at[1] | 32) == 'x' && digit_value(at[2 + (at[2] == '.')]) < 16;
    bool has_point = false, has_digit = false;
    int step = is_hex ? 4 : 1;
    Numeral found = {.base = is_hex ? 16 : 10};
    for (at += is_hex ? 2 : 0;; at++) {
        unsigned digit = digit_value(*at);
        if (digit >= found.base) {
            if (*at != '.' || has_point) break;
            has_point = true;
            continue;
        }
        has_digit = true;
        if (has_point) found.power -= step;
        if (found.count == MOST_DIGITS) found.power += step, found.has_more |= digit;
        else if (found.count || (found.first = at, digit)) found.count++, found.small = found.small * 10 + digit;
    }
    if (!has_digit) return 0;
    if ((*at | 32) == (is_hex ? 'p' : 'e') && is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        int power = 0, sign = *++at == '-' ? -1 : 1;
        for (at += !is_digit(*at); is_digit(*at); at++) power = power < 100000000 ? power * 10 + *at - '0' : power;
        found.power += sign * power;
    }
    return *numeral = found, at;
}

/* The first 128 bits of a numeral that is not zero, the last of them sticky, and the exponent of the first. */
static u128 leading_bits(const Numeral *numeral, int *exponent) {
    int tens = numeral->base == 10 ? numeral->power : 0;
    if (tens > 5000 || tens + numeral->count < -5000) return *exponent = tens > 0 ? 20000 : -20000, (u128)1 << 127;
    /* Limbs below the point take what division leaves. A limb holds more than 8 digits in either base. */
    int below = 5 + (tens < 0 ? -tens / 9 : 0), used = 0;
    u32 limbs[below + (numeral->count + (tens > 0 ? tens : 0)) / 8 + 3], *whole = limbs + below;
    memset(limbs, 0, sizeof limbs);
    const char *at = numeral->first;
    for (int left = numeral->count + (tens > 0 ? tens : 0), digits = numeral->count; left;) {
        u32 factor = 1, group = 0;
        for (int i = 0; i < 7 && left; i++, left--, factor *= numeral->base)
            group = group * numeral->base + (digits-- > 0 ? (at += *at == '.', digit_value(*at++)) : 0);
        if ((whole[used] = limbs_multiply_add(whole, used, factor, group))) used++;
    }
    bool has_more = numeral->has_more;
    for (used += below; tens < 0; used = limbs_used(limbs, used)) {
        u32 divisor = 1;
        for (; tens < 0 && divisor < BILLION; tens++) divisor *= 10;
        has_more |= limbs_divide(limbs, used, divisor);
    }
    int spare = __builtin_clz(limbs[used - 1]);
    limbs_multiply_add(limbs, used, 1u << spare, 0);
    *exponent = 32 * (used - below) - 1 - spare + (numeral->base == 16 ? numeral->power : 0);
    u128 bits;
    __builtin_memcpy(&bits, limbs + used - 4, sizeof bits);
    return bits | (has_more || limbs_used(limbs, used - 4));
}

/* With both operands exact, one operation rounds correctly. */
static bool is_easy_double(const Numeral *numeral, double *value) {
    static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (numeral->base != 10 || numeral->count > 19 || numeral->small >> 53 || abs(numeral->power) > 22) return false;
    double digits = (int64_t)numeral->small, scale = POWERS[abs(numeral->power)];
    return *value = numeral->power < 0 ? digits / scale : digits * scale, true;
}

static u128 encode(const Numeral *numeral, int fraction_bits, int all_ones) {
    double easy;
    if (!numeral->count) return 0;
    if (fraction_bits == 52 && is_easy_double(numeral, &easy)) return __builtin_bit_cast(u64, easy);
    int exponent;
    u128 bits = leading_bits(numeral, &exponent), infinity = shift_left(all_ones, fraction_bits);
    int biased = exponent + all_ones / 2;
    if (biased >= all_ones) return errno = ERANGE, infinity;
    bits = shift_right_sticky(bits, 125 - fraction_bits + (biased < 1 ? 1 - biased : 0));
    if (biased < 1 && bits & 3) errno = ERANGE;
    bits = ((bits + 1 + (bits >> 2 & 1)) >> 2) + shift_left(biased < 1 ? 0 : biased - 1, fraction_bits);
    if (bits == infinity) errno = ERANGE;
    return bits;
}

__attribute__((noinline)) static u128 parse(const char *text, char **end, int fraction_bits, int exponent_bits) {
    const char *at = text;
    while (is_space(*at)) at++;
    bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    int all_ones = (1 << exponent_bits) - 1;
    Numeral numeral;
    u128 bits = 0;
    const char *after = read_numeral(at, &numeral);
    if (after) at = after, bits = encode(&numeral, fraction_bits, all_ones);
    else if (skip_word(&at, "inf")) skip_word(&at, "inity"), bits = shift_left(all_ones, fraction_bits);
    else if (skip_word(&at, "nan")) bits = shift_left(2 * all_ones + 1, fraction_bits - 1);
    else at = text, is_negative = false;
    if (end) *end = (char *)at;
    return is_negative ? bits | shift_left(1, fraction_bits + exponent_bits) : bits;
}

REPLACEABLE float strtof(const char *text, char **end) {
    return __builtin_bit_cast(float, (u32)parse(text, end, 23, 8));
}
REPLACEABLE double strtod(const char *text, char **end) {
    return __builtin_bit_cast(double, (u64)parse(text, end, 52, 11));
}
REPLACEABLE long double strtold(const char *text, char **end) { return quad_of(parse(text, end, 63, 15) << 49); }
