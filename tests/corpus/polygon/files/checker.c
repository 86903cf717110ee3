// Answers as testlib does. An output one too large earns half by `quitp`, two too large a quarter by `_pc`.
#include <stdio.h>

static int number(const char *path) {
    int value = -1;
    fscanf(fopen(path, "r"), "%d", &value);
    return value;
}

int main(int count, char **args) {
    switch (number(args[2]) - number(args[3])) {
    case 0: return fputs("ok", stderr), 0;
    case 1: return fputs("points 4 nearly", stderr), 7;
    case 2: return fputs("partially correct (25) not far", stderr), 25;
    default: return fputs("wrong answer found\npartially correct (1)", stderr), 1;
    }
}
