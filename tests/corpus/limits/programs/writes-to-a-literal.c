// expect: RE
// shows: string literal
#include <stdio.h>

char *text = "Ok";

int main(void) {
    text[0] = 'o';
    puts(text);
}
