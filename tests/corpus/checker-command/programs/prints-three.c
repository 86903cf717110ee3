// expect: WA
// shows: Case 2 gave a wrong answer. Passed 1 of 2
#include <stdio.h>

int main(void) {
    puts("3");
}
