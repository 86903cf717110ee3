#include <stdio.h>
int main(void) {
    char reversed[3];
    for (int i = 0; i < 3; i++) reversed[i] = "cat"[2 - i];
    printf("%s\n", reversed); // Line # reads past the end of reversed, whose 3 characters lack the final \0.
}
