// expect: TLE
// shows: Flush
#include <stdio.h>

int main(void) {
    while (getchar() != EOF) {}
}
