// Input: 2 3
#include <stdio.h>
int main(void) {
    int rows, columns;
    scanf("%d %d", &rows, &columns);
    int table[rows][columns];
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            table[c][r] = 1; // Line # writes table[2], but table has 2 elements.
    printf("%d\n", table[0][0]);
}
