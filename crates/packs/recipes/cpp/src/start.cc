// The entry point. An exception that nothing catches would otherwise reach the host without a word.
#include <exception>

extern "C" {
void __wasm_call_ctors();
int __main_void();
[[noreturn]] void exit(int);

__attribute__((export_name("_start"))) void _start() {
    try {
        __wasm_call_ctors();
        exit(__main_void());
    } catch (...) {
        std::terminate();
    }
}
}
