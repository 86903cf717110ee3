/* Exponentials and logarithms of long double, computed in pairs of doubles and then rounded.
 *
 * A result that is exact on x87, such as log10l(1000) or powl(49, 0.5), is thus exact here.
 */
#include <math.h>

#include "runtime.h"

/* The unevaluated sum of two doubles. */
typedef struct {
    double head, tail;
} Pair;

static const Pair LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Pair LOG2_E = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
static const Pair LOG10_E = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
static const Pair SIXTH = {0x1.5555555555555p-3, 0x1.5555555555555p-57};
/* Past this, an exponential is zero or infinite. */
static const double LARGEST_POWER = 12000;

INLINE Pair exactly(double value) { return (Pair){value, 0}; }
INLINE Pair scaled(Pair a, double power_of_two) { return (Pair){a.head * power_of_two, a.tail * power_of_two}; }

INLINE Pair tidy(double head, double tail) {
    double sum = head + tail;
    return (Pair){sum, tail - (sum - head)};
}

INLINE Pair plus(Pair a, Pair b) {
    double sum = a.head + b.head, part = sum - a.head;
    return tidy(sum, (a.head - (sum - part)) + (b.head - part) + a.tail + b.tail);
}

/* The first 26 bits, so that products of halves are exact. */
INLINE double upper_half(double value) {
    double spread = value * 0x1.0000002p27;
    return spread - (spread - value);
}

INLINE Pair times(Pair a, Pair b) {
    double a1 = upper_half(a.head), a0 = a.head - a1, b1 = upper_half(b.head), b0 = b.head - b1;
    double product = a.head * b.head, error = a1 * b1 - product + a1 * b0 + a0 * b1 + a0 * b0;
    return tidy(product, error + a.head * b.tail + a.tail * b.head);
}

static Pair to_pair(long double value) { return (Pair){value, value - (double)value}; }

static long double rounded(Pair value) { return (long double)value.head + value.tail; }

/* e^x - 1 for |x| up to ln(2) / 2: a Taylor series for x / 16, doubled four times. */
static Pair small_expm1(Pair x) {
    x = scaled(x, 1.0 / 16);
    double h = x.head, rest = 0;
    for (int n = 11; n > 4; n--) rest = h * (1.0 / n) * (1 + rest);
    Pair sum = times(SIXTH, plus(exactly(1), times(scaled(x, 0.25), tidy(1, rest))));
    sum = plus(exactly(0.5), times(x, sum));
    sum = times(x, plus(exactly(1), times(x, sum)));
    for (int i = 0; i < 4; i++) sum = times(sum, plus(exactly(2), sum));
    return sum;
}

static long double exponential(Pair x) {
    if (!(fabs(x.head) < LARGEST_POWER)) return exp(x.head);
    double twos = rint(x.head * LOG2_E.head);
    return scalbnl(rounded(plus(exactly(1), small_expm1(plus(x, times(LN_2, exactly(-twos)))))), twos);
}

/* For a positive, finite x: the double logarithm and one step of Newton's method. */
static Pair logarithm(long double x) {
    int twos;
    Pair m = to_pair(frexpl(x, &twos));
    if (m.head < M_SQRT1_2) m = scaled(m, 2), twos--;
    Pair above_one = plus(exactly(m.head - 1), exactly(m.tail));
    double guess = log1p(above_one.head);
    Pair error = plus(above_one, times(m, small_expm1(exactly(-guess))));
    return plus(times(LN_2, exactly(twos)), plus(exactly(guess), error));
}

static long double logarithm_times(long double x, Pair factor) {
    if (x > 0 && isfinite(x)) return rounded(times(logarithm(x), factor));
    return x < 0 ? NAN : log(x);
}

REPLACEABLE long double logl(long double x) { return logarithm_times(x, exactly(1)); }
REPLACEABLE long double log2l(long double x) { return logarithm_times(x, LOG2_E); }
REPLACEABLE long double log10l(long double x) { return logarithm_times(x, LOG10_E); }

/* The second term makes up for what the sum lost. */
REPLACEABLE long double log1pl(long double x) {
    long double sum = 1 + x;
    return sum > 0 && isfinite(sum) ? logl(sum) + (x - (sum - 1)) / sum : logl(sum);
}

REPLACEABLE long double expl(long double x) { return exponential(to_pair(x)); }

REPLACEABLE long double expm1l(long double x) {
    return fabsl(x) < 0x1p-70 ? x : fabsl(x) < 0.34 ? rounded(small_expm1(to_pair(x))) : expl(x) - 1;
}

static long double raise_to(long double x, long double y) {
    if (x == 0 || !isfinite(x) || !isfinite(y)) return pow(x, y);
    if (y == 2) return x * x;
    if (y >= 0 && y <= 64 && y == (int)y && fabsl(x) < 0x1p15 && fabsl(x) > 0x1p-15) {
        Pair product = exactly(1), power = to_pair(x);
        for (int n = y; n; n /= 2) {
            if (n & 1) product = times(product, power);
            if (n > 1) power = times(power, power);
        }
        return rounded(product);
    }
    if (x < 0) return y != floorl(y) ? NAN : raise_to(-x, y) * (y / 2 == floorl(y / 2) ? 1 : -1);
    if (x == 1) return 1;
    Pair power = logarithm(x);
    double rough = power.head * (double)y;
    return exponential(fabs(rough) < LARGEST_POWER ? times(power, to_pair(y)) : exactly(rough));
}

REPLACEABLE long double powl(long double x, long double y) { return raise_to(x, y); }
REPLACEABLE long double exp2l(long double x) { return raise_to(2, x); }
