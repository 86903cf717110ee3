#include <stdio.h>
int main(void) {
    char grade = 'A';
    printf("Grade: %s\n", grade); // Line # gives %s a character or a number, but %s needs a string.
}
