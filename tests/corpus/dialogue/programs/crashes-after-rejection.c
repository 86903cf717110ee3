// expect: WA
// shows: 7 is not twice 3
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n;
    puts("7");
    fflush(stdout);
    while (scanf("%d", &n) == 1) {}
    abort();
}
