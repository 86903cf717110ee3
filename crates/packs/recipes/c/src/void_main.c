/* Linked only if the program has no `int main`, which clang gives other names. */
void void_main(void) __asm__("main");

int __main_argc_argv(int count, char **arguments) {
    void_main();
    return 0;
}
