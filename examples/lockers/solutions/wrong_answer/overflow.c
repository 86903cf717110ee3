// The count does not fit in 32 bits.
#include <stdio.h>

int main(void) {
    long long n;
    unsigned knocks = 0;
    scanf("%lld", &n);
    for (long long k = 1; k * k <= n; k++) knocks += 2 * (n / k - k) + 1;
    printf("%u\n", knocks);
}
