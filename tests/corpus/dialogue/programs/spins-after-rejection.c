// expect: WA
#include <stdio.h>

int main(void) {
    puts("7");
    fflush(stdout);
    for (volatile int turn = 0;; turn++) {}
}
