// The entry point of an interpreter that starts from a snapshot, in place of the C library's, which can run only once.
//
// The first run calls `judge_save_memory`, and the recipe makes that file the module's data. Later runs therefore
// find every static variable and the heap as they were, and only the stack is new.

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <wasi/api.h>

int judge_main(char **arguments);

static _Noreturn void judge_fail(const char *what) {
    perror(what);
    exit(1);
}

// Writes the address of the first static variable, then all memory from there on.
static void judge_save_memory(const char *path) {
    extern char __global_base;
    // Leaves room in the heap, so that a short run need not grow it.
    void *volatile room = malloc(384 << 10);
    free(room);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    uint32_t start = (uintptr_t)&__global_base, size = (__builtin_wasm_memory_size(0) << 16) - start;
    if (file < 0 || write(file, &start, sizeof start) < 0) judge_fail(path);
    if (write(file, &__global_base, size) != size) judge_fail(path);
}

__attribute__((export_name("_start"))) void _start(void) {
    extern void __wasm_call_ctors(void), __wasi_init_tp(void);
    static int has_started;
    if (!has_started) {
        has_started = 1;
        __wasi_init_tp();
        __wasm_call_ctors();
    }
    __wasi_size_t count, bytes;
    if (__wasi_args_sizes_get(&count, &bytes) != 0) abort();
    char *arguments[count + 1], text[bytes + 1];
    if (__wasi_args_get((uint8_t **)arguments, (uint8_t *)text) != 0) abort();
    arguments[count] = NULL;
    exit(judge_main(arguments));
}
