// expect: RE
// shows: Double or invalid free
#include <stdio.h>
#include <stdlib.h>

void *volatile blocks[4];

int main(void) {
    for (int i = 0; i < 4; i++) blocks[i] = malloc(5000);
    free(blocks[0]), free(blocks[2]), free(blocks[1]);
    free(blocks[1]);
    puts("ok");
}
