/* What the judge reads from a checked program's memory. `crates/inspect/src/compiled/runtime.rs` must agree. */
#pragma once

#include <stdio.h>

#include "probe.h"
#include "src/runtime.h"

/* The lower half of the usual stack makes room for all that the checks need. */
enum {
    NULL_END = 16 << 20,
    CONSTANTS_END = 32 << 20,
    /* The byte at SHADOW + address / 8 says how many of those eight may be used: 0 for all, or why none may. */
    SHADOW = 31 << 20,
    /* Where the shadow's own shadow would be. */
    CALLS = 35 << 20,
    RETURNED_FRAMES = 160 << 20,
    STACK_FLOOR = 163 << 20,
    STACK_TOP = 288 << 20,
    COVERED_END = 1 << 30,
};

enum { BLOCK_HEADER = 0xfa, BLOCK_EDGE = 0xfb, FREED = 0xfd, RETURNED = 0xf5, OUT_OF_SCOPE = 0xf8, VARIABLE_EDGE = 0xf9 };

/* Clang gives this to every byte of a local variable that has no value, and `malloc` does the same. */
enum { UNSET = 0xaa };

/* One call of a function of the student's. */
typedef struct {
    u32 frame, place, site, has_stepped;
} Call;

enum { MOST_CALLS = 1 << 20 };
#define calls ((Call *)CALLS)

typedef struct {
    /* Its name, which says what the other fields hold. */
    const char *kind;
    u64 address, first, second;
    /* The block of the heap that it concerns, and the sites that allocated and freed that. */
    u64 block, size, allocated, freed;
} Fault;

static struct {
    Fault fault;
    FILE *input;
    u32 flags;
} runtime;

static Probe probe;

/* `crates/inspect` puts calls of it into the program. */
#define HOOK(name) __attribute__((export_name(name)))

__attribute__((noinline)) static _Noreturn void fail(const char *kind, u64 address, u64 first, u64 second) {
    volatile Fault *fault = &runtime.fault;
    fault->kind = kind, fault->address = address, fault->first = first, fault->second = second;
    __builtin_trap();
}
