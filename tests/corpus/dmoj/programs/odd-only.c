// expect: WA
// score: 50
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%f\n", n % 2 ? 2 * n + 0.001 : 0);
}
