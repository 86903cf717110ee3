#include <stdio.h>

int main(void) {
    long long n, knocks = 0;
    scanf("%lld", &n);
    for (long long k = 1; k <= n; k++) knocks += n / k;
    printf("%lld\n", knocks);
}
