// expect: RE
// shows: Double or invalid free
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    long values[8] = {0}, *volatile block = values;
    free(block);
    puts("ok");
}
