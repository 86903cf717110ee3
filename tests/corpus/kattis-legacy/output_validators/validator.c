// Gives the right output as many points as its last argument says.
#include <stdio.h>

static void write(const char *folder, const char *name, const char *text) {
    char path[99];
    sprintf(path, "%s%s", folder, name);
    fputs(text, fopen(path, "w"));
}

int main(int count, char **args) {
    int answer, output = -1;
    fscanf(fopen(args[2], "r"), "%d", &answer);
    scanf("%d", &output);
    if (output != answer) return write(args[3], "teammessage.txt", "not double"), 43;
    return write(args[3], "score.txt", args[count - 1]), 42;
}
