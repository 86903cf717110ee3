#include <stdio.h>
int main(void) { // The local arrays of main are too large for the stack: make them global or allocate them.
    int table[20000][20000];
    for (int i = 0; i < 20000; i++) scanf("%d", &table[i][i]);
    printf("%d\n", table[0][0]);
}
