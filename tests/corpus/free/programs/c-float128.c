// expect: AC
// like native
// 128-bit numbers against gcc's, bit for bit, on seeded values.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef __float128 Quad;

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
        unsigned __int128 results[] = {x / y, (x + 1) % y, (__int128)x / (__int128)y, (__int128)~x % (__int128)y,
                                       x * y, x << i % 128, x >> i % 128, (__int128)x >> i % 128};
        for (int j = 0; j < 8; j++) hash = (hash ^ hash >> 29 ^ (uint64_t)results[j]) * 1000003 + (uint64_t)(results[j] >> 64);
    }
    printf("%llx\n", (unsigned long long)hash);
}

int main(void) {
    divide_128_bit_integers();
    for (int operation = 0; operation < 5; operation++) {
        for (int i = 0; i < 100000; i++) {
            Quad a = any(), b = any();
            if (operation < 4) absorb(operation == 0 ? a + b : operation == 1 ? a - b : operation == 2 ? a * b : a / b);
            else if (a > -9e18 && a < 9e18) absorb((int64_t)a), absorb((double)a), absorb(a < b), absorb((int)pattern()), absorb(pattern());
        }
        printf("%llx\n", (unsigned long long)hash);
    }
}
