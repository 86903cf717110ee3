#include <stdio.h>
int main(void) {
    int n = 12, divisors = 0;
    for (int d = 0; d <= n; d++)
        if (n % d == 0) divisors++; // Line # divides by zero.
    printf("%d\n", divisors);
}
