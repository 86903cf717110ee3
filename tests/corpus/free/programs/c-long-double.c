// expect: AC
// like native
// long double against x87's, on seeded values. Arithmetic, sqrtl, conversions, reading and printing agree bit for bit.
// Other functions agree to 17 digits, and are exact where those are. With SHOW defined, it prints each result.
#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state = 1, hash;

static uint64_t next(void) {
    state ^= state << 13, state ^= state >> 7;
    return state ^= state << 17;
}

// Runs of zeros and ones, and exponents at both ends, reach every branch of rounding.
static uint64_t pattern(void) {
    uint64_t kind = next() % 6, bits = next(), shift = next() % 64;
    return kind == 0 ? 1ull << shift : kind == 1 ? ~0ull << shift : kind == 2 ? ~0ull >> shift : kind == 3 ? bits >> shift : bits;
}

static long double any(void) {
    uint64_t kind = next() % 40, near = next() % 140, significand = pattern();
    int far = next() % 32000, sign = next() % 2 ? 1 : -1;
    if (kind < 3) return sign * (kind == 0 ? 0.0L : kind == 1 ? INFINITY : NAN);
    int power = kind < 6 ? -16445 + near : kind < 9 ? 16320 - near : kind < 12 ? far - 16000 : kind < 14 ? near - 1170 : kind < 25 ? near - 100 : near % 3 - 64;
    return sign * ldexpl(significand, power);
}

static void absorb_text(const char *text) {
#ifdef SHOW
    puts(text);
#endif
    while (*text) hash = hash * 1000003 + *text++;
}

// The sign of a NaN depends on the order of operands, which is the compiler's choice.
static void absorb(long double value) {
    char text[64];
    sprintf(text, "%La", isnan(value) ? 0.5L : value);
    absorb_text(text);
}

static void compute(int kind, long double a, long double b) {
    char text[400];
    uint64_t bits = pattern();
    unsigned __int128 wide = (unsigned __int128)bits << 64 | pattern();
    int digits = next() % 30;
    long double whole;
    switch (kind) {
    case 0: absorb(a + b), absorb(a - b); break;
    case 1: absorb(a * b), absorb(a * 0.1L); break;
    case 2: absorb(a / b), absorb(a / 3); break;
    case 3: absorb(sqrtl(fabsl(a))), absorb(sqrtl((long double)(bits >> 32) * (bits >> 32) - 1)); break;
    case 4: absorb((a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a > b) + 16 * (a >= -a) + 32 * (a != a)); break;
    case 5: absorb((double)a), absorb((float)a), absorb((int64_t)bits), absorb(bits), absorb((int)bits), absorb((unsigned)bits); break;
    case 6: absorb(wide), absorb((__int128)wide), absorb((double)wide), absorb((float)(__int128)wide); break;
    case 7:
        if (fabsl(a) < 9e18) absorb((long long)a), absorb(llroundl(a)), absorb((uint64_t)fabsl(2 * a));
        if (fabsl(a) < 1e38) absorb((__int128)a), absorb((__int128)(double)a);
        break;
    case 8: absorb(floorl(a)), absorb(ceill(a)), absorb(roundl(a)), absorb(truncl(a)), absorb(rintl(a)); break;
    case 9: absorb(modfl(a, &whole)), absorb(nextafterl(a, b)), absorb(fabsl(a) < 1e30 ? fmodl(a, 7) : fmaxl(a, 1)); break;
    default:
        if (isnan(a)) break;
        sprintf(text, fabsl(a) < 1e200 ? "%.*Le %.*Lf %.3La" : "%.*Le %.*Lg %.0La", digits, a, digits, a, a);
        absorb_text(text), absorb(strtold(text, NULL));
    }
}

int main(void) {
    for (int kind = 0; kind < 11; kind++) {
        for (int round = 0; round < (kind < 10 ? 20000 : 2000); round++) {
            long double a = any(), b = any();
            compute(kind, a, b);
        }
        printf("%d %lx\n", kind, hash);
    }
    static volatile long double samples[] = {0x1p-40, 0.015625, 0.75, 1, 1.0009765625, 2.5, 10, 700.25};
    for (int i = 0; i < 8; i++) {
        long double x = samples[i];
        printf("%.16Le %.16Le %.16Le %.16Le %.16Le\n", expl(x), logl(x), log2l(x), log10l(x), powl(x, 1.25L));
        printf("%.16Le %.16Le %.16Le %.16Le %.16Le\n", cbrtl(x), expm1l(-x), log1pl(x), sinhl(x), tanhl(x));
        printf("%.16Le %.16Le %.16Le %.16Le %.16Le\n", sinl(x), atan2l(x, -1), powl(-x, -3), tanl(x), coshl(x));
        printf("%.16Le %.16Le %.16Le %.16Le %.16Le\n", asinl(x / (x + 1)), acosl(1 / (x + 1)), erfl(x), lgammal(x + 3), asinhl(x));
        printf("%.16Le %.16Le %.16Le\n", hypotl(x, 3), exp2l(x), cimagl((x + 2 * I) / (3 - x * I)));
    }
    volatile long double three = 3, thousand = 1000, square = 999999999999999999.0L, tenth;
    printf("%lld %d %d %lld\n", (long long)powl(three, 39), (int)log10l(thousand), (int)log2l(thousand + 24), (long long)sqrtl(square));
    printf("%d %Lf %Lf %Lg\n", powl(thousand * thousand, 0.5L) == 1000, logl(three - 3), expl(-thousand * thousand), expl(thousand * 10));
    sscanf("0.1", "%Lf", &tenth);
    printf("%d %.30Lf %La %La %La %d %La\n", tenth == 0.1L, 0.1L, LDBL_EPSILON, LDBL_MAX, LDBL_TRUE_MIN, LDBL_DIG, acosl(2 - three));
}
