// Ends with the amount by which the output exceeds the answer.
#include <stdio.h>

static int number(const char *path) {
    int value = -1;
    fscanf(fopen(path, "r"), "%d", &value);
    return value;
}

int main(int count, char **args) {
    int excess = number(args[3]) - number(args[2]);
    printf("off by %d on input %d", excess, number(args[1]));
    return excess;
}
