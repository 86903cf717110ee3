/* Which bytes may be used, and how to fill and copy them with no check. */
#pragma once

#include <string.h>

#include "state.h"

/* A bulk instruction calls into the engine, which pays only for long runs. */
enum { LONG_RUN = 48 };

static void *fill(void *to, int byte, size_t length) {
    if (length > LONG_RUN) return __builtin_memset(to, byte, length);
    while (length--) ((volatile char *)to)[length] = byte;
    return to;
}

static void *copy(void *to, const void *from, size_t length) {
    typedef u64 __attribute__((aligned(1), may_alias)) Eight;
    if (length < 8 || length > 16) return __builtin_memmove(to, from, length);
    Eight first = *(Eight *)from, last = *(Eight *)((char *)from + length - 8);
    *(Eight *)to = first, *(Eight *)((char *)to + length - 8) = last;
    return to;
}

INLINE uint8_t *shadow(uintptr_t address) { return (uint8_t *)(SHADOW + address / 8); }

INLINE bool is_marked(uintptr_t address) {
    int8_t usable = *shadow(address);
    return usable && (int8_t)(address % 8) >= usable;
}

/* Both ends must be multiples of 8. */
static void mark(uintptr_t start, size_t length, uint8_t why) { fill(shadow(start), why, length / 8); }

/* Lets the first `size` bytes be used, and not the rest of `room`. */
static void mark_usable(uintptr_t start, size_t size, size_t room, uint8_t why) {
    size_t whole = size & -8;
    mark(start, whole, 0);
    mark(start + whole, room - whole, why);
    if (size % 8) *shadow(start + whole) = size % 8;
}
