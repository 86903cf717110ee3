/* Finds the blocks that no global variable leads to, once `main` has returned. */
#pragma once

#include "heap.h"

/* Adds the blocks that a range points to for the first time to a list. */
static Block *reach_from(uintptr_t start, size_t length, Block *waiting) {
    for (uintptr_t *word = (uintptr_t *)start; (uintptr_t)(word + 1) <= start + length; word++) {
        Block *block = *word > heap_start() && *word < heap_top ? block_at(*word) : NULL;
        if (!block || block->is_free || block->is_reachable || *word < contents(block)) continue;
        block->is_reachable = true, block->next = waiting, waiting = block;
    }
    return waiting;
}

static Block *block_after(const Block *block) {
    uintptr_t at = block ? contents(block) + block->room : heap_start();
    while (at < heap_top && *shadow(at) != BLOCK_HEADER) at += 16;
    return at < heap_top ? (Block *)at : NULL;
}

static void find_leaks(void) {
    /* A program that calls `exit` may still have pointers in its calls. */
    if (probe.depth) return;
    Block *waiting = reach_from(STACK_TOP, ((uintptr_t)&__heap_base & -8) - STACK_TOP, NULL);
    while (waiting) waiting = reach_from(contents(waiting), waiting->size, waiting->next);

    u64 count = 0, bytes = 0;
    for (Block *block = block_after(NULL); block; block = block_after(block)) {
        if (block->is_free || block->is_reachable || !block->allocated) continue;
        if (!count) note_block(block);
        if (block->allocated == runtime.fault.allocated) count++, bytes += block->size;
    }
    if (count) fail("leak", 0, count, bytes);
}
