/* Copies and comparisons. The bulk instructions leave machine code for a call into the engine, which
 * pays only for long runs, so programs are compiled without them and come here.
 */
#include <string.h>
#include <wasm_simd128.h>

#include "runtime.h"

enum { LONG_RUN = 256 };

typedef v128_t __attribute__((aligned(1), may_alias)) Block;
typedef u64 __attribute__((aligned(1), may_alias)) Eight;
typedef u32 __attribute__((aligned(1), may_alias)) Four;

/* The bulk instructions have no guard and only 32 bits of length, so this traps wherever Linux would. */
INLINE void touch(char *to, const char *from, size_t length) {
    char *beyond = (char *)UINT32_MAX;
    *(volatile char *)(length >> 32 ? beyond : to) = *(volatile char *)to;
    (void)*(volatile char *)from;
}

/* Both ends are read before either is written, so the ranges may overlap. */
#define MOVE_ENDS(Type)                                                                    \
    do {                                                                                   \
        Type first = *(Type *)from, last = *(Type *)(from + length - sizeof(Type));        \
        *(Type *)to = first, *(Type *)(to + length - sizeof(Type)) = last;                 \
    } while (0)

REPLACEABLE void *memmove(void *target, const void *source, size_t length) {
    char *to = target;
    const char *from = source;
    if (length < 16) {
        if (length >= 8) MOVE_ENDS(Eight);
        else if (length >= 4) MOVE_ENDS(Four);
        else if (length) {
            char middle = from[length / 2];
            MOVE_ENDS(char);
            to[length / 2] = middle;
        }
    } else if (length > LONG_RUN) {
        touch(to, from, length);
        __builtin_memmove(to, from, length);
    } else if (to < from) {
        Block last = *(Block *)(from + length - 16);
        for (size_t i = 0; i < length - 16; i += 16) *(Block *)(to + i) = *(Block *)(from + i);
        *(Block *)(to + length - 16) = last;
    } else {
        Block first = *(Block *)from;
        for (; length > 16; length -= 16) *(Block *)(to + length - 16) = *(Block *)(from + length - 16);
        *(Block *)to = first;
    }
    return target;
}

REPLACEABLE void *memcpy(void *, const void *, size_t) ALIAS(memmove);

REPLACEABLE void *memset(void *target, int byte, size_t length) {
    char *to = target;
    if (length > LONG_RUN) {
        touch(to, to, length);
        __builtin_memset(to, byte, length);
    } else if (length >= 16) {
        Block block = wasm_i8x16_splat(byte);
        for (size_t i = 0; i < length - 16; i += 16) *(Block *)(to + i) = block;
        *(Block *)(to + length - 16) = block;
    } else if (length >= 8) {
        *(Eight *)to = *(Eight *)(to + length - 8) = (uint8_t)byte * 0x0101010101010101u;
    } else if (length >= 4) {
        *(Four *)to = *(Four *)(to + length - 4) = (uint8_t)byte * 0x01010101u;
    } else if (length) {
        to[0] = to[length / 2] = to[length - 1] = byte;
    }
    return target;
}

REPLACEABLE int memcmp(const void *left, const void *right, size_t length) {
    const unsigned char *a = left, *b = right;
    for (; length >= 16; a += 16, b += 16, length -= 16) {
        u32 different = wasm_i8x16_bitmask(wasm_i8x16_ne(*(Block *)a, *(Block *)b));
        if (different) return a[__builtin_ctz(different)] - b[__builtin_ctz(different)];
    }
    for (; length >= 4 && *(Four *)a == *(Four *)b; length -= 4) a += 4, b += 4;
    for (; length; a++, b++, length--)
        if (*a != *b) return *a - *b;
    return 0;
}

/* An aligned block never crosses the end of memory, so bytes around the text are safe to read. */
REPLACEABLE size_t strlen(const char *text) {
    uintptr_t start = (uintptr_t)text, at = start & -16;
    u32 zeros = wasm_i8x16_bitmask(wasm_i8x16_eq(*(Block *)at, wasm_i8x16_splat(0))) & -1u << start % 16;
    while (!zeros) zeros = wasm_i8x16_bitmask(wasm_i8x16_eq(*(Block *)(at += 16), wasm_i8x16_splat(0)));
    return at + __builtin_ctz(zeros) - start;
}
