/* dlmalloc, whose blocks are as large as glibc's, and which here ends the program on a bad free as glibc does. */
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <string.h>

#include "runtime.h"

void __judge_bad_free(void);
extern char __heap_base;

static uintptr_t heap_end(void) { return __builtin_wasm_memory_size(0) << 16; }

/* Memory has 32-bit sizes, so a larger request is made one that is just as surely refused. */
static void *grow_heap(intptr_t bytes) {
    size_t pages = (size_t)bytes >> 16, before = __builtin_wasm_memory_grow(0, pages >> 16 ? 1 << 16 : pages);
    return (void *)(before == SIZE_MAX ? before : before << 16);
}

#define MORECORE grow_heap
#define MORECORE_CANNOT_TRIM 1
#define HAVE_MMAP 0
#define ABORT (__judge_bad_free(), __builtin_unreachable())
#define LACKS_TIME_H 1
#define NO_MALLINFO 1
#define NO_MALLOC_STATS 1
#define MALLOC_ALIGNMENT 16
#define malloc_getpagesize 65536
#define USE_DL_PREFIX 1
#define DLMALLOC_EXPORT static inline
static size_t dlmalloc_usable_size(void *);
#include "dlmalloc/src/malloc.c"

/* As in glibc, the small blocks that were freed last wait in lists by size, and still count as being in use. */
enum { LISTS = 32, MOST_WAITING = 64 };
static const uintptr_t WAITING_MARK = 0x9e3779b97f4a7c15;

typedef struct Waiting {
    struct Waiting *next;
    /* For one that waits, WAITING_MARK plus its own address. */
    uintptr_t mark;
} Waiting;

static Waiting *lists[LISTS];
static uint8_t lengths[LISTS];

/* The size of a block, with its header, which must be one that is in use. */
INLINE size_t checked_size(Waiting *block) {
    uintptr_t address = (uintptr_t)block, end = heap_end();
    if (RARELY((address % 16 != 0) | (address <= (uintptr_t)&__heap_base) | (address >= end))) ABORT;
    mchunkptr chunk = mem2chunk(block);
    size_t size = chunksize(chunk);
    bool is_sound = cinuse(chunk) && size >= MIN_CHUNK_SIZE && size % 16 == 0 && size < end - address;
    if (RARELY(!is_sound | (block->mark == WAITING_MARK + address))) ABORT;
    return size;
}

REPLACEABLE void *malloc(size_t bytes) {
    size_t list = request2size(bytes) / 16;
    if (bytes >= 16 * (LISTS - 2) || !lists[list]) return dlmalloc(bytes);
    Waiting *block = lists[list];
    lists[list] = block->next, lengths[list]--, block->mark = 0;
    return block;
}

REPLACEABLE void free(void *place) {
    Waiting *block = place;
    if (!block) return;
    size_t list = checked_size(block) / 16;
    if (list >= LISTS || lengths[list] == MOST_WAITING) return dlfree(block);
    *block = (Waiting){lists[list], WAITING_MARK + (uintptr_t)block};
    lists[list] = block, lengths[list]++;
}

REPLACEABLE void *realloc(void *block, size_t bytes) {
    if (block && !bytes) return free(block), NULL;
    if (block) checked_size(block);
    return dlrealloc(block, bytes);
}

REPLACEABLE void *calloc(size_t count, size_t bytes) { return dlcalloc(count, bytes); }
REPLACEABLE void *memalign(size_t alignment, size_t bytes) { return dlmemalign(alignment, bytes); }
REPLACEABLE void *aligned_alloc(size_t alignment, size_t bytes) { return dlmemalign(alignment, bytes); }
REPLACEABLE size_t malloc_usable_size(void *block) { return dlmalloc_usable_size(block); }

REPLACEABLE int posix_memalign(void **block, size_t alignment, size_t bytes) {
    return dlposix_memalign(block, alignment, bytes);
}

void *__libc_malloc(size_t) ALIAS(malloc);
void *__libc_calloc(size_t, size_t) ALIAS(calloc);
void __libc_free(void *) ALIAS(free);
