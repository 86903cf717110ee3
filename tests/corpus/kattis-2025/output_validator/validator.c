// An output one too large earns a share of the points.
#include <stdio.h>

int main(int count, char **args) {
    int answer, output = -1;
    fscanf(fopen(args[2], "r"), "%d", &answer);
    scanf("%d", &output);
    if (output == answer + 1) fputs("{{near}}", fopen("feedback/score_multiplier.txt", "w"));
    return output == answer || output == answer + 1 ? 42 : 43;
}
