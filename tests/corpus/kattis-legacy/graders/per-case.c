// Gives its argument for each accepted case.
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **args) {
    int accepted = 0;
    for (char verdict[8]; scanf("%7s %*f", verdict) == 1;) accepted += verdict[0] == 'A';
    printf("%s %d\n", accepted ? "AC" : "WA", accepted * atoi(args[1]));
}
