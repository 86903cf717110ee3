#include <stdio.h>
int main(void) {
    int bit = 40;
    long long mask = 1 << bit; // Line # shifts by 40, but the type int can be shifted only by 0 to 31.
    printf("%lld\n", mask);
}
