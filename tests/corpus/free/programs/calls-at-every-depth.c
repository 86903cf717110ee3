// Wherever a host changes stacks, a hot loop of recursive calls sits on the threshold.
// expect: AC
// like native
#include <stdio.h>

volatile unsigned state = 1;

__attribute__((noinline)) double descend(int depth, double carried, long long wide) {
    if (depth == 0) return carried + (state = state * 3 + wide) % 7;
    for (int i = 0; i < 300; i++) carried = descend(0, carried, wide + i);
    return descend(depth - 1, carried, wide + (1LL << 40)) / 2 + state % 5;
}

int main(void) { printf("%.6f\n", descend(20000, 0.5, 1)); }
