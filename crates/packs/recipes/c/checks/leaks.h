/* Finds the blocks that no variable leads to when the program ends. */
#pragma once

#include "heap.h"
#include "variables.h"

/* Adds the blocks that a range points to for the first time to a list. */
static Block *reach_from(uintptr_t start, size_t length, Block *waiting) {
    for (uintptr_t *word = (uintptr_t *)start; (uintptr_t)(word + 1) <= start + length; word++) {
        Block *block = *word > heap_start() && *word < heap_top ? block_at(*word) : NULL;
        if (!block || block->is_free || block->is_reachable || *word < contents(block)) continue;
        block->is_reachable = true, block->next = waiting, waiting = block;
    }
    return waiting;
}

/* A program that calls `exit` still has its local variables. */
static Block *reach_from_calls(Block *waiting) {
    uintptr_t innermost = calls[probe.depth].frame & -8;
    for (int class = 0; class < SIZES; class++)
        for (int slot = 0; slot < MOST_SLOTS; slot++)
            if (is_slot_taken[class][slot]) waiting = reach_from(frame_in(class, slot), 64 << class, waiting);
    return reach_from(innermost, STACK_TOP - innermost, waiting);
}

static Block *block_after(const Block *block) {
    uintptr_t at = block ? contents(block) + block->room : heap_start();
    while (at < heap_top && *shadow(at) != BLOCK_HEADER) at += 16;
    return at < heap_top ? (Block *)at : NULL;
}

static void find_leaks(void) {
    Block *waiting = reach_from(STACK_TOP, ((uintptr_t)&__heap_base & -8) - STACK_TOP, NULL);
    if (probe.depth) waiting = reach_from_calls(waiting);
    while (waiting) waiting = reach_from(contents(waiting), waiting->size, waiting->next);

    u64 count = 0, bytes = 0;
    for (Block *block = block_after(NULL); block; block = block_after(block)) {
        if (block->is_free || block->is_reachable || !block->allocated) continue;
        if (!count) note_block(block);
        if (block->allocated == runtime.fault.allocated) count++, bytes += block->size;
    }
    if (count) fail("leak", 0, count, bytes);
}
