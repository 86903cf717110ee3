/* Gone from the standard, but not from glibc or from old course books. */
#include <stdio.h>

char *gets(char *line) {
    int c, length = 0;
    while ((c = getchar()) != EOF && c != '\n') line[length++] = c;
    if (c == EOF && !length) return 0;
    line[length] = 0;
    return line;
}
