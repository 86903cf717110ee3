// expect: RE
// shows: string literal
#include <stdio.h>
#include <string.h>

int main(void) {
    char *word = "no";
    strcpy(word, "ok");
    puts(word);
}
