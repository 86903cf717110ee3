/* The WebAssembly tag that longjmp throws. */
__asm__(".globl __c_longjmp\n"
        ".tagtype __c_longjmp i64\n"
        "__c_longjmp:\n");
