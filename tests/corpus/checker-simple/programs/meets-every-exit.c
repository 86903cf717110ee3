// expect: SE
// shows: off by 1 on input 2
// cases: AC WA PE SE
// shows: the checker ended with exit code 3
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", 2 * n + n - 1);
}
