// Forgets that n may be odd.
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d %d\n", n / 2, n / 2);
}
