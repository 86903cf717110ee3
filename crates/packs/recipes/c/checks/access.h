/* Checks reads and writes. */
#pragma once

#include "heap.h"

__attribute__((noinline)) static _Noreturn void fail_access(uintptr_t address, bool is_write) {
    bool is_covered = address >= RETURNED_FRAMES && address < COVERED_END;
    if (is_covered && address >= heap_start()) note_block(nearest_block(address));
    fail("access", address, is_write, 0);
}

INLINE bool is_outside(uintptr_t address, bool is_write) {
    uintptr_t lowest = is_write ? RETURNED_FRAMES : NULL_END;
    return address - lowest >= COVERED_END - lowest;
}

/* Fails at the first byte that may not be used. */
__attribute__((noinline)) static void check_range(uintptr_t start, size_t length, bool is_write) {
    for (uintptr_t at = start; at - start < length; at++) {
        if (is_outside(at, is_write) || is_marked(at)) fail_access(at, is_write);
        if (at % 64 == 0 && !*(u64 *)shadow(at)) at += 63;
        else if (!*shadow(at)) at |= 7;
    }
}

INLINE void check(uintptr_t address, u32 size, bool is_write) {
    bool is_plainly_good = !is_outside(address, is_write) && !(*shadow(address) | *shadow(address + size - 1));
    /* Clang's own code writes to the shadow. */
    if (RARELY(!is_plainly_good) && (address < CONSTANTS_END || address >= RETURNED_FRAMES)) check_range(address, size, is_write);
}

HOOK("read") void __judge_read(u64 address, u32 size) { check(address, size, false); }
HOOK("write") void __judge_write(u64 address, u32 size) { check(address, size, true); }

/* The student's code is about to use a value that looks as if it was never set. */
HOOK("unset") void __judge_unset(u64 address) {
    /* A local floating-point number starts with all bits set. Programs fill their tables so on purpose. */
    bool is_filled = *(uint8_t *)address != UNSET && address >= STACK_TOP;
    if (runtime.flags & PROBE_WANTS_UNSET && !is_filled) fail("unset", address, 0, 0);
}

/* The program has computed that value, so it proves nothing from now on. */
HOOK("computed unset") void __judge_computed_unset(void) { runtime.flags &= ~PROBE_WANTS_UNSET; }

static void *checked_copy(void *to, const void *from, size_t length) {
    check_range((uintptr_t)from, length, false);
    check_range((uintptr_t)to, length, true);
    return copy(to, from, length);
}

static void *checked_fill(void *to, int byte, size_t length) {
    check_range((uintptr_t)to, length, true);
    return fill(to, byte, length);
}

REPLACEABLE void *memcpy(void *, const void *, size_t) ALIAS(checked_copy);
REPLACEABLE void *memmove(void *, const void *, size_t) ALIAS(checked_copy);
REPLACEABLE void *memset(void *, int, size_t) ALIAS(checked_fill);
void *__asan_memmove(void *, const void *, size_t) ALIAS(checked_copy);
void *__asan_memset(void *, int, size_t) ALIAS(checked_fill);

/* Only the student's own code calls this. A struct may be assigned to itself. */
void *__asan_memcpy(char *to, const char *from, size_t length) {
    check_range((uintptr_t)from, length, false);
    check_range((uintptr_t)to, length, true);
    if (to != from && to < from + length && from < to + length) fail("overlap", 0, 0, 0);
    return copy(to, from, length);
}

static size_t checked_length(const char *text, size_t most) {
    size_t length = 0;
    while (length < most && (check((uintptr_t)text + length, 1, false), text[length])) length++;
    return length;
}

/* The library's own read whole blocks, and so could pass the end of a text unnoticed. */
REPLACEABLE size_t strlen(const char *text) { return checked_length(text, SIZE_MAX); }
REPLACEABLE size_t strnlen(const char *, size_t) ALIAS(checked_length);
REPLACEABLE char *strcpy(char *to, const char *from) { return checked_copy(to, from, checked_length(from, SIZE_MAX) + 1); }
