/* What clang's AddressSanitizer calls, to mark the edges of global and local variables. */
#pragma once

#include "shadow.h"

typedef struct {
    uintptr_t start, size, room, unused[5];
} Global;

void __asan_register_globals(const Global *globals, size_t count) {
    for (const Global *global = globals; global != globals + count; global++) {
        /* A large array's own shadow is left untouched, so that it takes no memory. */
        size_t whole = global->size & -8;
        if (global->start + global->room < COVERED_END)
            mark_usable(global->start + whole, global->size % 8, global->room - whole, VARIABLE_EDGE);
    }
}

void __asan_init(void) {}
void __asan_version_mismatch_check_v8(void) {}
void __asan_unregister_globals(const Global *globals, size_t count) {}
void __asan_before_dynamic_init(const char *module) {}
void __asan_after_dynamic_init(void) {}

#define SET_SHADOW(value) \
    void __asan_set_shadow_##value(void *start, size_t length) { fill(start, 0x##value, length); }

SET_SHADOW(00) SET_SHADOW(01) SET_SHADOW(02) SET_SHADOW(03) SET_SHADOW(04) SET_SHADOW(05) SET_SHADOW(06) SET_SHADOW(07)
SET_SHADOW(f1) SET_SHADOW(f2) SET_SHADOW(f3) SET_SHADOW(f5) SET_SHADOW(f8)

/* The functions that a jump or an exception leaves cannot clear their marks. */
void __asan_handle_no_return(void) {
    uintptr_t bottom = (uintptr_t)__builtin_frame_address(0) & -8;
    if (bottom >= STACK_FLOOR) mark(bottom, STACK_TOP - bottom, 0);
}

void __asan_poison_stack_memory(uintptr_t start, size_t size) { mark(start, (size + 7) & -8, OUT_OF_SCOPE); }
void __asan_unpoison_stack_memory(uintptr_t start, size_t size) { mark_usable(start, size, (size + 7) & -8, 0); }

enum { ARRAY_EDGE_BYTES = 32 };

/* An array whose length is known only at run time. */
void __asan_alloca_poison(uintptr_t start, size_t size) {
    if (start - STACK_FLOOR > STACK_TOP - STACK_FLOOR || size > STACK_TOP) fail("stack", 0, 0, 0);
    mark(start - ARRAY_EDGE_BYTES, ARRAY_EDGE_BYTES, VARIABLE_EDGE);
    mark_usable(start, size, ((size + ARRAY_EDGE_BYTES - 1) & -ARRAY_EDGE_BYTES) + ARRAY_EDGE_BYTES, VARIABLE_EDGE);
}

void __asan_allocas_unpoison(uintptr_t top, uintptr_t bottom) {
    if (top && top < bottom) mark(top, bottom - top, 0);
}

/* A function's variables lie apart from the stack while there is room, so that they stay marked after it returns. */
enum { SIZES = 11, BYTES_FOR_EACH_SIZE = 256 << 10, MOST_SLOTS = 256, MOST_TRIES = 4 };

static bool is_slot_taken[SIZES][MOST_SLOTS];
static u32 next_slot[SIZES];

/* Clang's own code frees a small frame, through the pointer at its end. */
INLINE bool **flag_of(uintptr_t frame, int class) { return (bool **)(frame + (64 << class)) - 1; }

INLINE uintptr_t frame_in(int class, u32 slot) { return RETURNED_FRAMES + class * BYTES_FOR_EACH_SIZE + slot * (64 << class); }

static uintptr_t take_frame(int class) {
    size_t bytes = 64 << class, fitting = BYTES_FOR_EACH_SIZE / bytes, slots = fitting < MOST_SLOTS ? fitting : MOST_SLOTS;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        u32 slot = next_slot[class]++ & (slots - 1);
        if (is_slot_taken[class][slot]) continue;
        uintptr_t frame = frame_in(class, slot);
        is_slot_taken[class][slot] = true;
        *flag_of(frame, class) = &is_slot_taken[class][slot];
        mark(frame, bytes, 0);
        return frame;
    }
    return 0;
}

#define FRAMES(class)                                                                          \
    HOOK("frame " #class)                                                                      \
    uintptr_t __asan_stack_malloc_always_##class(size_t size) { return take_frame(class); }    \
    void __asan_stack_free_##class(uintptr_t frame, size_t size) {                             \
        **flag_of(frame, class) = false;                                                       \
        mark(frame, 64 << class, RETURNED);                                                    \
    }

FRAMES(0) FRAMES(1) FRAMES(2) FRAMES(3) FRAMES(4) FRAMES(5) FRAMES(6) FRAMES(7) FRAMES(8) FRAMES(9) FRAMES(10)
