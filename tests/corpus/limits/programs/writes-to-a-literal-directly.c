// expect: RE
// shows: string literal
#include <stdio.h>
#include <string.h>

int main(void) {
    char *words = "ok then";
    puts(strtok(words, " "));
}
