#include <stdio.h>
unsigned long strlen(const char *text) { return *text ? 1 + strlen(text + 1) : 0; }
char *strcpy(char *to, const char *from) {
    for (unsigned long i = 0; i <= strlen(from); i++) to[i] = from[i]; // Line # writes to[3], but to has 3 elements.
    return to;
}
int main(void) {
    char word[3];
    puts(strcpy(word, "cat"));
}
