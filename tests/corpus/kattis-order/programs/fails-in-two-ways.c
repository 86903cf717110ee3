// Cases go by name, so 10 comes before 2.
// expect: RE
// shows: Passed 1 of 3 cases
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("  %.7f", n == 2 ? 0 : 2 * n + 1e-7);
    return n == 10;
}
