#include <stdio.h>
#include <stdlib.h>

int scale(int n, int factor);

int main(int count, char **args) {
    int n, offset = 0;
    FILE *file = fopen("offset.txt", "r");
    if (file) fscanf(file, "%d", &offset);
    scanf("%d", &n);
    printf("%d\n", scale(n, atoi(args[1])) + offset);
}
