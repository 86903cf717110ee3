#include <stdio.h>
#include <string.h>
int main(void) {
    char greeting[] = "Hello, ";
    strcat(greeting, "world"); // Line # writes past the end of greeting, which has room for 8 characters, counting the final \0.
    puts(greeting);
}
