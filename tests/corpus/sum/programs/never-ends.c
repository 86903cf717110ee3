// expect: TLE
// shows: Cases 1, 2 and 10 ran out of time
#include <string.h>

char block[1 << 16];

int main(void) {
    for (volatile int i = 0;; i++) {
        memset(block, i, sizeof block);
        __asm__ volatile("" : : "r"(block) : "memory");
    }
}
