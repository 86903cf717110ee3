#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n = 8;
    int *squares = malloc(n);
    for (int i = 0; i < n; i++) squares[i] = i * i; // Line # writes squares[2], but squares has 2 elements.
    printf("%d\n", squares[n - 1]);
}
