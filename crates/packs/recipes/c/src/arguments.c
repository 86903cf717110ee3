/* Linked unless the program has `int main(void)`. wasi-libc's version lets a program with no main link. */
#include <wasi/api.h>

int __main_argc_argv(int count, char **arguments);

int __main_void(void) {
    size_t count, bytes;
    if (__wasi_args_sizes_get(&count, &bytes)) __builtin_trap();
    uint8_t *arguments[count + 1], text[bytes + 1];
    if (__wasi_args_get(arguments, text)) __builtin_trap();
    arguments[count] = 0;
    return __main_argc_argv(count, (char **)arguments);
}
