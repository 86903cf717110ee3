// expect: RE
// shows: Double or invalid free
#include <stdio.h>
#include <stdlib.h>

long *volatile block;

int main(void) {
    block = calloc(8, sizeof(long));
    free(block + 2);
    puts("ok");
}
