// expect: WA
// score: 0
// shows: Did not write the file out.txt
#include <stdio.h>

int main(void) {
    puts("2");
}
