// expect: RE
// shows: Stack overflow
#include <stdio.h>

volatile long count = 1L << 29;

int main(void) {
    volatile long values[count];
    values[1] = 1;
    puts(values[1] ? "ok" : "");
}
