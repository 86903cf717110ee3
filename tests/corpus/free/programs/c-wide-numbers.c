// expect: AC
// like native
// 128-bit numbers. Arithmetic on long double is IEEE quadruple precision, so it equals gcc's __float128 bit for bit.
// The functions agree with x87's to 17 digits, and are exact where those are.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef __wasm__
typedef long double Quad;
#else
typedef __float128 Quad;
#endif

static uint64_t state = 1, hash;

static uint64_t next(void) {
    state ^= state << 13, state ^= state >> 7;
    return state ^= state << 17;
}

// Runs of zeros and ones, and exponents at both ends, reach every branch of rounding.
static uint64_t pattern(void) {
    uint64_t kind = next() % 5, bits = next(), shift = next() % 64;
    return kind == 0 ? 0 : kind == 1 ? ~0ull << shift : kind == 2 ? ~0ull >> shift : bits;
}

static Quad any(void) {
    uint64_t kind = next() % 12, near = next() % 120, words[2];
    uint64_t exponent = kind == 0 ? 0 : kind == 1 ? near : kind == 2 ? 0x7fff - near % 3 : kind == 3 ? next() % 0x7fff : 16383 + (kind < 7 ? near : near % 2);
    words[0] = pattern();
    words[1] = pattern() >> 16 | exponent << 48;
    words[1] |= next() << 63;
    Quad value;
    memcpy(&value, words, 16);
    return value;
}

static void absorb(Quad value) {
    uint64_t words[2] = {1, 1};
    if (value == value) memcpy(words, &value, 16);
    hash = (hash ^ hash >> 29 ^ words[0]) * 0x9e3779b97f4a7c15 + words[1];
}

static void divide_128_bit_integers(void) {
    for (int i = 0; i < 100000; i++) {
        unsigned __int128 x = pattern(), y = pattern();
        x = x << 64 | pattern();
        y = (y << 64 | pattern()) >> (i % 2 ? 64 : next() % 128);
        if (!y || !~y) continue;
        unsigned __int128 results[] = {x / y, (x + 1) % y, (__int128)x / (__int128)y, (__int128)~x % (__int128)y};
        for (int j = 0; j < 4; j++) hash = (hash ^ hash >> 29 ^ (uint64_t)results[j]) * 1000003 + (uint64_t)(results[j] >> 64);
    }
    printf("%llx\n", (unsigned long long)hash);
}

int main(void) {
    divide_128_bit_integers();
    for (int operation = 0; operation < 5; operation++) {
        for (int i = 0; i < 100000; i++) {
            Quad a = any(), b = any();
            if (operation < 4) absorb(operation == 0 ? a + b : operation == 1 ? a - b : operation == 2 ? a * b : a / b);
            else if (a > -9e18 && a < 9e18) absorb((int64_t)a), absorb((int)pattern()), absorb(pattern());
        }
        printf("%llx\n", (unsigned long long)hash);
    }
    static volatile long double samples[] = {0x1p-40, 0.015625, 0.75, 1, 1.0009765625, 2.5, 10, 700.25};
    for (int i = 0; i < 8; i++) {
        long double x = samples[i];
        printf("%.16Le %.16Le %.16Le %.16Le %.16Le\n", expl(x), logl(x), log2l(x), log10l(x), powl(x, 1.25L));
        printf("%.16Le %.16Le %.16Le %.16Le %.16Le\n", sqrtl(x), expm1l(-x), log1pl(x), sinhl(x), tanhl(x));
        printf("%.16Le %.16Le %.16Le %.16Le %.16Le\n", sinl(x), atan2l(x, -1), powl(-x, -3), floorl(x), coshl(x));
    }
    volatile long double three = 3, thousand = 1000, square = 999999999999999999.0L;
    printf("%lld %d %d %lld\n", (long long)powl(three, 39), (int)log10l(thousand), (int)log2l(thousand + 24), (long long)sqrtl(square));
    printf("%d %Lf %Lf %Lg\n", powl(thousand * thousand, 0.5L) == 1000, logl(three - 3), expl(-thousand * thousand), expl(thousand * 10));
}
