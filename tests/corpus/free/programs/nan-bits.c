// expect: AC
// shows: 7ff8000000000000 7ff8000000000000 7ff8000000000000 7fc00000 fff8000000000000 nan 1
#include <math.h>
#include <stdio.h>
#include <string.h>

volatile double zero = 0, infinity = INFINITY, minus_one = -1;

unsigned long long bits(double value) {
    unsigned long long result;
    memcpy(&result, &value, 8);
    return result;
}

int main(void) {
    volatile double stored = zero / zero;
    union { float value; unsigned bits; } narrow = {(float)(infinity * zero)};
    printf("%llx %llx %llx %x ", bits(stored), bits(infinity - infinity), bits(sqrt(minus_one)), narrow.bits);
    printf("%llx %f %g\n", bits(-stored), zero / zero, copysign(1, zero / zero));
}
