// expect: RE
// shows: string literal
// The optimiser can see that this is a literal.
#include <stdio.h>

static void lower(char *text) { text[0] |= 32; }

int main(void) {
    char *word = "Ok";
    lower(word);
    puts(word);
}
