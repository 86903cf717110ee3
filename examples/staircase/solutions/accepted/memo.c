#include <stdio.h>

static char known[100001];
static long long memo[100001];

static long long ways(int step) {
    if (step <= 0) return step == 0;
    if (!known[step]) {
        memo[step] = (ways(step - 1) + ways(step - 2) + ways(step - 3)) % 1000000007;
        known[step] = 1;
    }
    return memo[step];
}

int main(void) {
    int n, painted;
    scanf("%d %*d", &n);
    while (scanf("%d", &painted) == 1) known[painted] = 1;
    printf("%lld\n", ways(n));
}
