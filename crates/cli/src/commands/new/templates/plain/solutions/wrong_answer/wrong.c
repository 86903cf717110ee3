// The square does not fit in 32 bits.
#include <stdio.h>

int main(void) {
    unsigned n;
    scanf("%u", &n);
    printf("%u\n", n * n);
}
