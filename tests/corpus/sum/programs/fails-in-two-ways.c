// The first case that fails gives the verdict, and different crashes stay apart.
// expect: RE
// shows: Case 2 crashed with a division by zero
// shows: Case 10 exited with code 3
#include <stdio.h>

int main(void) {
    long long a, b;
    scanf("%lld %lld", &a, &b);
    if (a > 1000) return 3;
    printf("%lld\n", a + b + a / b);
}
