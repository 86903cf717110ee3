// Walks every way, one by one.
#include <stdio.h>

static char is_painted[100001];

static long long ways(int step) {
    if (step <= 0) return step == 0;
    return is_painted[step] ? 0 : (ways(step - 1) + ways(step - 2) + ways(step - 3)) % 1000000007;
}

int main(void) {
    int n, painted;
    scanf("%d %*d", &n);
    while (scanf("%d", &painted) == 1) is_painted[painted] = 1;
    printf("%lld\n", ways(n));
}
