// Takes all the pupils who knock equally often at once.
#include <stdio.h>

int main(void) {
    long long n, knocks = 0;
    scanf("%lld", &n);
    for (long long first = 1, last; first <= n; first = last + 1) {
        last = n / (n / first);
        knocks += (last - first + 1) * (n / first);
    }
    printf("%lld\n", knocks);
}
