#include <stdio.h>

static int is_balanced(const char *text) {
    char expected[2000];
    int depth = 0;
    for (; *text; text++) {
        if (*text == '(') expected[depth++] = ')';
        else if (*text == '[') expected[depth++] = ']';
        else if (*text == '{') expected[depth++] = '}';
        else if (depth == 0 || expected[--depth] != *text) return 0;
    }
    return depth == 0;
}

int main(void) {
    char text[2001];
    scanf("%*d");
    while (scanf("%2000s", text) == 1) puts(is_balanced(text) ? "yes" : "no");
}
