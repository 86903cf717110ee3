// Accepts any output that is at least the answer.
#include <stdio.h>

static int number(const char *path) {
    int value = -1;
    fscanf(fopen(path, "r"), "%d", &value);
    return value;
}

int main(int count, char **args) { return number(args[2]) >= number(args[3]) ? 0 : 9; }
