// Called as: checker INPUT EXPECTED ACTUAL. Exits with 0 to accept, 1 to reject, and 3 if the case itself is wrong.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define END(status, ...) (printf(__VA_ARGS__), exit(status))

static char maze[60][61], best[4001], route[4001];

int main(int argc, char **argv) {
    FILE *input = fopen(argv[1], "r"), *expected = fopen(argv[2], "r"), *actual = fopen(argv[3], "r");
    int rows, columns, row = 0, column = 0;
    if (fscanf(input, "%d %d", &rows, &columns) != 2 || fscanf(expected, "%4000s", best) != 1)
        END(3, "Cannot read the case");
    for (int r = 0; r < rows; r++) {
        if (fscanf(input, "%60s", maze[r]) != 1) END(3, "The maze lacks a row");
        char *start = strchr(maze[r], 'S');
        if (start) row = r, column = start - maze[r];
    }
    int is_reachable = strcmp(best, "impossible") != 0;

    char extra;
    if (fscanf(actual, "%4000s", route) != 1) END(1, "The output is empty");
    if (fscanf(actual, " %c", &extra) == 1) END(1, "The output should be one word, no longer than a shortest route");
    if (strcmp(route, "impossible") == 0) {
        if (is_reachable) END(1, "The goal can be reached");
        return 0;
    }
    int moves = strlen(route), fewest = strlen(best);
    for (int move = 0; move < moves; move++) {
        if (!strchr("UDLR", route[move])) END(1, "Move %d is not one of U, D, L and R", move + 1);
        row += (route[move] == 'D') - (route[move] == 'U');
        column += (route[move] == 'R') - (route[move] == 'L');
        if (row < 0 || row >= rows || column < 0 || column >= columns) END(1, "Move %d leaves the grid", move + 1);
        if (maze[row][column] == '#') END(1, "Move %d enters a wall", move + 1);
    }
    if (maze[row][column] != 'G') END(1, "The route ends in row %d, column %d, not at the goal", row + 1, column + 1);
    if (!is_reachable || moves < fewest) END(3, "The route is better than the case's answer");
    if (moves > fewest) END(1, "The route has %d moves, but %d are enough", moves, fewest);
}
