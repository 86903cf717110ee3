// expect: RE
// shows: Null pointer
#include <stdio.h>

int *volatile nowhere;

int main(void) {
    nowhere[3] = 7;
    puts("ok");
}
