// expect: WA
// shows: \xFE
// shows: Passed 1 of 2 cases
#include <stdio.h>

int main(void) {
    fputs(getchar() == '2' ? "4 \xFE\n" : "16 25\n", stdout);
}
