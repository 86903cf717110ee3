// expect: WA
// score: 45
// shows: 45 of 100
// shows: not double
// shows: 1 case did not need to run
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n % 2 ? 2 * n : 0);
}
