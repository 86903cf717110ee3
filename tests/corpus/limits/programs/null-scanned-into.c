// expect: RE
// shows: Null pointer
#include <stdio.h>

int main(void) {
    int n;
    sscanf("5", "%d", n);
    puts("ok");
}
