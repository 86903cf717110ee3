// expect: TLE
// shows: Case 1 ran out of time
// shows: 2 cases did not need to run
#include <string.h>

char block[1 << 16];

int main(void) {
    for (volatile int i = 0;; i++) {
        memset(block, i, sizeof block);
        __asm__ volatile("" : : "r"(block) : "memory");
    }
}
