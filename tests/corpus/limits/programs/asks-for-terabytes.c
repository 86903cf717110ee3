// expect: MLE
// The size must not be cut to 32 bits.
#include <stdio.h>
#include <stdlib.h>

char *volatile block;

int main(void) {
    block = malloc((1UL << 48) + 16);
    block[0] = 1;
    puts("ok");
}
