/* %f, %e, %g and %a, exactly rounded. Only integers are used, so that long double costs a double nothing. */
#include "limbs.h"
#include "print.h"

/* The number 0.DIGITS times the base to the power `point`. Digits past `count` are zeros. */
typedef struct {
    char *digits;
    int count, point;
} Digits;

static void write_group(char *place, u32 group) {
    __builtin_memset(place, '0', 9);
    __judge_digits(place + 9, group, 10, false);
}

static void round_half_even(Digits *number, int kept, bool has_more) {
    if (kept >= number->count) return;
    char *digits = number->digits;
    for (int i = kept + 1; i < number->count && !has_more && kept >= 0; i++) has_more = digits[i] != '0';
    bool is_odd = kept > 0 && digits[kept - 1] & 1;
    bool is_up = kept >= 0 && (digits[kept] > '5' || (digits[kept] == '5' && (has_more || is_odd)));
    number->count = kept > 0 ? kept : 0;
    if (!is_up) return;
    while (number->count && digits[number->count - 1] == '9') number->count--;
    if (number->count) digits[number->count - 1]++;
    else digits[0] = '1', number->count = 1, number->point++;
}

/* The room that `to_decimal` needs on each side of its `middle`. */
static int room_for(int exponent) { return __builtin_abs(exponent) + 80; }

/* significand * 2^exponent, rounded to so many digits after the point or, if not fixed, in all. */
static Digits to_decimal(char *middle, u128 significand, int exponent, int wanted, bool is_fixed) {
    int fraction_limbs = exponent < 0 ? (31 - exponent) / 32 : 0, shift = exponent + 32 * fraction_limbs;
    int count = (fraction_limbs > shift / 32 ? fraction_limbs : shift / 32) + 5;
    u32 limbs[count];
    memset(limbs, 0, sizeof limbs);
    __builtin_memcpy(limbs + shift / 32, &significand, sizeof significand);
    limbs_multiply_add(limbs + shift / 32, 5, 1u << shift % 32, 0);

    Digits number = {middle, 0, 0};
    u32 *whole = limbs + fraction_limbs;
    for (int used = count - fraction_limbs; (used = limbs_used(whole, used)); number.count += 9, number.point += 9)
        write_group(number.digits -= 9, limbs_divide(whole, used, BILLION));
    for (;; number.count += 9) {
        while (number.count && *number.digits == '0') number.digits++, number.count--, number.point--;
        int kept = wanted + (is_fixed ? number.point : 0);
        bool has_more = limbs_used(limbs, fraction_limbs);
        if (!has_more || number.count > kept) return round_half_even(&number, kept, has_more), number;
        if (!number.count) number.digits = middle;
        write_group(number.digits + number.count, limbs_multiply_add(limbs, fraction_limbs, BILLION, 0));
    }
}

/* As in glibc, the leading digit has the bits that are left over: one for a double, and four for a long double. */
static Digits to_hexadecimal(char *middle, u128 significand, int places, int wanted, bool is_upper) {
    if (wanted >= 0 && wanted < places) {
        significand = shift_right_sticky(significand, 4 * (places - wanted) - 2);
        significand = (significand + 1 + (significand >> 2 & 1)) >> 2;
        places = wanted;
    }
    /* Rounding may have carried into another digit. */
    int point = 1 + (significand >> 4 * places > 15);
    for (int i = places + point; i > 0; i--, significand >>= 4) __judge_digits(middle + i, significand & 15, 16, is_upper);
    return (Digits){middle, places + point, point};
}

/* Prints the digits at these positions, which may lie on either side of the stored ones. */
static void put_digits(Printer *printer, const Digits *number, int from, int to) {
    int first = from > 0 ? from : 0, last = to < number->count ? to : number->count;
    if (first >= last) return __judge_repeat(printer, '0', to - from);
    if (first > from) __judge_repeat(printer, '0', first - from);
    __judge_put(printer, number->digits + first, last - first);
    if (to > last) __judge_repeat(printer, '0', to - last);
}

static char *write_power(char *end, char letter, int power, int least_digits) {
    char *start = __judge_digits(end, __builtin_abs(power), 10, false);
    if (end - start < least_digits) *--start = '0';
    *--start = power < 0 ? '-' : '+';
    *--start = letter;
    return start;
}

void __judge_print_float(Printer *printer, const Conversion *asked, u128 bits, int fraction_bits, int exponent_bits) {
    Conversion how = *asked;
    int top = bits >> fraction_bits, all_ones = (1 << exponent_bits) - 1, biased = top & all_ones;
    u128 integer_bit = shift_left(1, fraction_bits), significand = bits & (integer_bit - 1);
    char kind = how.letter | 32, prefix[3] = {top > all_ones ? '-' : how.positive};
    bool is_upper = kind != how.letter;
    int prefix_length = !!prefix[0];
    if (biased == all_ones) {
        how.zeros = false;
        int after = __judge_open_field(printer, &how, prefix, prefix_length, 3);
        __judge_put(printer, significand ? (is_upper ? "NAN" : "nan") : (is_upper ? "INF" : "inf"), 3);
        return __judge_repeat(printer, ' ', after);
    }
    if (biased) significand |= integer_bit;
    int power = significand ? (biased ? biased : 1) - all_ones / 2 : 0, exponent = power - fraction_bits;
    int places = how.precision < 0 ? 6 : how.precision, room = room_for(exponent);
    char buffer[2 * room], suffix[8], *suffix_end = suffix + sizeof suffix, *suffix_start = suffix_end;
    bool is_trimmed = kind == 'g' ? !how.alternate : kind == 'a' && how.precision < 0;
    Digits number;
    if (kind == 'a') {
        number = to_hexadecimal(buffer + room, significand, fraction_bits / 4, how.precision, is_upper);
        if (is_trimmed) places = fraction_bits / 4;
        if (number.point > 1) number.point = 1, power += 4;
        prefix[prefix_length++] = '0';
        prefix[prefix_length++] = is_upper ? 'X' : 'x';
        suffix_start = write_power(suffix_end, is_upper ? 'P' : 'p', significand ? power - fraction_bits % 4 : 0, 1);
    } else {
        if (kind == 'g' && places) places--;
        number = to_decimal(buffer + room, significand, exponent, places + (kind != 'f'), kind == 'f');
        if (!number.count) number.point = 1;
        power = number.point - 1;
        if (kind == 'g' && power >= -4 && power <= places) places -= power;
        else if (kind != 'f') number.point = 1, suffix_start = write_power(suffix_end, is_upper ? 'E' : 'e', power, 2);
    }
    if (is_trimmed) {
        while (number.count && number.digits[number.count - 1] == '0') number.count--;
        if (places > number.count - number.point)
            places = number.count > number.point ? number.count - number.point : 0;
    }
    int before = number.point > 0 ? number.point : 1;
    bool has_point = places || how.alternate;
    int after = __judge_open_field(printer, &how, prefix, prefix_length,
                                   before + has_point + places + (suffix_end - suffix_start));
    put_digits(printer, &number, number.point - before, number.point);
    __judge_put(printer, ".", has_point);
    put_digits(printer, &number, number.point, number.point + places);
    __judge_put(printer, suffix_start, suffix_end - suffix_start);
    if (after > 0) __judge_repeat(printer, ' ', after);
}
