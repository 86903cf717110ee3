#include <stdio.h>
int factorial(int n) {
    if (n <= 1) return 1;
    return n * factorial(n - 1); // Line # computes 13 * 479001600, which does not fit in the type int.
}
int main(void) { printf("%d\n", factorial(20)); }
