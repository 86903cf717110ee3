/* Which bytes may be used. */
#pragma once

#include <string.h>

#include "state.h"

void *__real_memset(void *, int, size_t), *__real_memmove(void *, const void *, size_t);

INLINE uint8_t *shadow(uintptr_t address) { return (uint8_t *)(SHADOW + address / 8); }

INLINE bool is_marked(uintptr_t address) {
    int8_t usable = *shadow(address);
    return usable && (int8_t)(address % 8) >= usable;
}

/* Both ends must be multiples of 8. */
static void mark(uintptr_t start, size_t length, uint8_t why) { __real_memset(shadow(start), why, length / 8); }

/* Lets the first `size` bytes be used, and not the rest of `room`. */
static void mark_usable(uintptr_t start, size_t size, size_t room, uint8_t why) {
    size_t whole = size & -8;
    mark(start, whole, 0);
    mark(start + whole, room - whole, why);
    if (size % 8) *shadow(start + whole) = size % 8;
}
