// expect: RE
// shows: Null pointer
#include <stdio.h>
#include <string.h>

char copy[1000], *volatile nowhere;
volatile int length = sizeof copy;

int main(void) {
    memcpy(copy, nowhere, length);
    printf("ok%s\n", copy);
}
