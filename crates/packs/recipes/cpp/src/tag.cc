// The WebAssembly tag that every C++ exception is thrown with. It carries the exception's address.
asm(".globl __cpp_exception\n"
    ".tagtype __cpp_exception i64\n"
    "__cpp_exception:\n");
