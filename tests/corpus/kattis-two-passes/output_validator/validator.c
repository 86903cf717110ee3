// Feeds the first output back, and compares the second with the answer.
#include <stdio.h>

int main(int count, char **args) {
    int answer, output = -1;
    fscanf(fopen(args[2], "r"), "%d", &answer);
    scanf("%d", &output);
    if (fopen("feedback/second", "r")) return output == answer ? 42 : 43;
    fputs("yes", fopen("feedback/second", "w"));
    fprintf(fopen("feedback/nextpass.in", "w"), "%d\n", output);
    return 42;
}
