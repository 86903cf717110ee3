// expect: TLE
#include <string.h>

char block[32 << 20];

int main(void) {
    for (int i = 0;; i++) {
        memset(block, i, sizeof block);
        __asm__ volatile("" : : "r"(block) : "memory");
    }
}
