// expect: RE
// shows: Line 6 allocates 4 bytes in 1 block, and nothing frees that memory.
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int *n = malloc(sizeof *n);
    scanf("%d", n);
    printf("%d\n", *n * *n);
}
