/* An allocator that leaves room around each block, and keeps freed blocks out of use for a while. */
#pragma once

#include <errno.h>
#include <stdlib.h>

#include "shadow.h"

extern char __heap_base;

typedef enum { BY_MALLOC, BY_NEW, BY_NEW_ARRAY } Maker;

/* It lies just before what the program is given. */
typedef struct Block {
    struct Block *next;
    /* The bytes that were asked for, and those up to the next header. */
    u32 size, room;
    u32 allocated, freed;
    uint8_t maker, class;
    bool is_free, is_reachable;
} __attribute__((aligned(16))) Block;

enum { CLASSES = 128, QUARANTINE_BYTES = 32 << 20, LEAST_EDGE = 16, MOST_EDGE = 2048 };

static Block *reusable[CLASSES], *oldest_freed, *newest_freed;
static size_t quarantined;
static uintptr_t heap_top;

INLINE uintptr_t heap_start(void) { return ((uintptr_t)&__heap_base + 15) & -16; }
INLINE uintptr_t contents(const Block *block) { return (uintptr_t)(block + 1); }

/* The block whose header or room holds an address of the heap. */
static Block *block_at(uintptr_t address) {
    uintptr_t at = address & -8;
    while (at > heap_start() && *shadow(at) != BLOCK_HEADER) at -= 8;
    while (at > heap_start() && *shadow(at - 8) == BLOCK_HEADER) at -= 8;
    return *shadow(at) == BLOCK_HEADER ? (Block *)at : NULL;
}

static Block *nearest_block(uintptr_t address) {
    Block *block = block_at(address);
    Block *before = block && address < contents(block) ? block_at((uintptr_t)block - 1) : NULL;
    return before && address - (contents(before) + before->size) < contents(block) - address ? before : block;
}

static void note_block(const Block *block) {
    volatile Fault *fault = &runtime.fault;
    if (!block) return;
    fault->block = contents(block), fault->size = block->size;
    fault->allocated = block->allocated, fault->freed = block->is_free ? block->freed : 0;
}

static Block *new_block(size_t room, size_t alignment) {
    uintptr_t top = heap_top ? heap_top : heap_start();
    uintptr_t start = (top + sizeof(Block) + alignment - 1) & -alignment, end = start + room + MOST_EDGE;
    size_t pages = __builtin_wasm_memory_size(0), needed = (end >> 16) + 1;
    /* The judge must see the refusal even of what the shadow could not cover. */
    if (needed > pages && __builtin_wasm_memory_grow(0, end < COVERED_END ? needed - pages : 1 << 16) == SIZE_MAX)
        return NULL;
    heap_top = start + room;
    mark(start - sizeof(Block), sizeof(Block), BLOCK_HEADER);
    mark(heap_top, MOST_EDGE, BLOCK_EDGE);
    return (Block *)start - 1;
}

static void *allocate(size_t size, size_t alignment, int filling) {
    size_t edge = size < LEAST_EDGE ? LEAST_EDGE : size > MOST_EDGE ? MOST_EDGE : size / 2 + LEAST_EDGE;
    size_t wanted = (size < COVERED_END ? size : COVERED_END) + edge;
    /* Four classes of size for each power of two. */
    int shift = wanted < 64 ? 4 : 61 - __builtin_clzll(wanted), steps = (wanted >> shift) + 1;
    int class = 4 * (shift - 4) + steps - 1;
    size_t room = (size_t)steps << shift;
    Block *block = alignment <= 16 ? reusable[class] : NULL;
    if (block) reusable[class] = block->next;
    else if (!(block = new_block(room, alignment < 16 ? 16 : alignment))) return errno = ENOMEM, NULL;
    *block = (Block){.size = size, .room = room, .class = class, .allocated = probe.depth ? probe.site : 0};
    mark_usable(contents(block), size, room, BLOCK_EDGE);
    return fill(block + 1, filling, size);
}

static bool starts_block(uintptr_t address) {
    return address % 16 == 0 && address > heap_start() && address < heap_top && *shadow(address - 1) == BLOCK_HEADER &&
           *shadow(address) != BLOCK_HEADER;
}

static Block *block_to_free(void *place, Maker maker) {
    uintptr_t address = (uintptr_t)place;
    if (!starts_block(address)) {
        /* An array of objects has its length before it. */
        Block *around = address > heap_start() && address < heap_top ? block_at(address) : NULL;
        if (!around || around->maker != BY_NEW_ARRAY || address - contents(around) > 16) fail("bad free", address, 0, 0);
        note_block(around), fail("wrong free", address, maker, BY_NEW_ARRAY);
    }
    Block *block = (Block *)place - 1;
    if (block->is_free) note_block(block), fail("double free", address, 0, 0);
    if (block->maker != maker) note_block(block), fail("wrong free", address, maker, block->maker);
    return block;
}

static void release(Block *block) {
    block->is_free = true, block->freed = probe.site, block->next = NULL;
    mark(contents(block), (block->size + 7) & -8, FREED);
    *(oldest_freed ? &newest_freed->next : &oldest_freed) = block;
    newest_freed = block;
    for (quarantined += block->room; quarantined > QUARANTINE_BYTES && oldest_freed != block;) {
        Block *released = oldest_freed;
        oldest_freed = released->next, quarantined -= released->room;
        released->next = reusable[released->class], reusable[released->class] = released;
    }
}

REPLACEABLE void free(void *place) {
    if (place) release(block_to_free(place, BY_MALLOC));
}

REPLACEABLE void *malloc(size_t size) { return allocate(size, 16, UNSET); }
REPLACEABLE void *memalign(size_t alignment, size_t size) { return allocate(size, alignment, UNSET); }
REPLACEABLE void *aligned_alloc(size_t alignment, size_t size) { return allocate(size, alignment, UNSET); }
REPLACEABLE size_t malloc_usable_size(void *place) { return place ? ((Block *)place - 1)->size : 0; }

REPLACEABLE void *calloc(size_t count, size_t size) {
    return allocate(size && count > SIZE_MAX / size ? SIZE_MAX : count * size, 16, 0);
}

REPLACEABLE int posix_memalign(void **place, size_t alignment, size_t size) {
    return (*place = allocate(size, alignment, UNSET)) ? 0 : ENOMEM;
}

/* It always moves the block, so that a pointer to the old one is caught. */
REPLACEABLE void *realloc(void *place, size_t size) {
    if (place && !size) return free(place), NULL;
    size_t kept = place ? block_to_free(place, BY_MALLOC)->size : 0;
    void *moved = malloc(size);
    if (moved && place) copy(moved, place, kept < size ? kept : size), free(place);
    return moved;
}

void *__libc_malloc(size_t) ALIAS(malloc);
void *__libc_calloc(size_t, size_t) ALIAS(calloc);
void __libc_free(void *) ALIAS(free);
