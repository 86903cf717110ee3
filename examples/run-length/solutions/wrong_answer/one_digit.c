// Writes each length as a single character.
#include <stdio.h>

int main(void) {
    char row[201];
    scanf("%*d");
    while (scanf("%200s", row) == 1) {
        for (int start = 0, end = 0; row[start]; start = end) {
            while (row[end] == row[start]) end++;
            if (end - start > 1) putchar('0' + end - start);
            putchar(row[start]);
        }
        putchar('\n');
    }
}
