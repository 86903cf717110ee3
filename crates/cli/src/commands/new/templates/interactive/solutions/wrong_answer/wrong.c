// Stops at a negative number.
#include <stdio.h>

int main(void) {
    int n;
    while (scanf("%d", &n) == 1 && n > 0) {
        printf("%d\n", 2 * n);
        fflush(stdout);
    }
}
