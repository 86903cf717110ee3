// expect: AC
// x86 takes less than the limit for this, although it takes far longer here.
#include <stdio.h>

int main(void) {
    long double sum = 0;
    unsigned long power = 3;
    volatile unsigned long modulus = (1UL << 61) - 1;
    for (int i = 0; i < 20000000; i++) sum = sum * 0.5L + i;
    for (int i = 0; i < 10000000; i++) power = (unsigned __int128)power * power % modulus;
    puts(sum > 0 && power ? "ok" : "");
}
