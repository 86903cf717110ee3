// expect: WA
// score: 58
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n % 2 ? 2 * n : 0);
}
