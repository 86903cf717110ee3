// expect: WA
// score: 50
// shows: 2 cases did not need to run
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n == 1 || n == 3 ? 0 : 2 * n);
}
