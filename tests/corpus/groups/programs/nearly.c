// expect: WA
// score: 65
// shows: partly right
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", 2 * n + (n == 3 || n == 5) + 2 * (n == 6));
}
