#include <stdio.h>
int grid[3][4];
int main(void) {
    for (int r = 0; r < 3; r++)
        for (int c = 0; c <= 4; c++)
            grid[r][c] = r * c; // Line # writes grid[r][4], but grid[r] has 4 elements.
    printf("%d\n", grid[2][3]);
}
