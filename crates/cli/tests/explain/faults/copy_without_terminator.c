#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    const char *word = "apple";
    char *copy = malloc(strlen(word));
    strcpy(copy, word); // Line # writes past the end of copy, which has room for 5 characters, counting the final \0.
    puts(copy);
}
