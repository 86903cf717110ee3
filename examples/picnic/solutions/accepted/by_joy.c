// For each total of joy, keeps the least weight that brings it.
#include <stdio.h>

enum { MOST_JOY = 60 * 200 };

int main(void) {
    static int lightest[MOST_JOY + 1];
    int capacity, weight, joy, best = MOST_JOY;
    scanf("%*d %d", &capacity);
    for (int total = 1; total <= MOST_JOY; total++) lightest[total] = capacity + 1;
    while (scanf("%d %d", &weight, &joy) == 2)
        for (int total = MOST_JOY; total >= joy; total--)
            if (lightest[total - joy] + weight < lightest[total]) lightest[total] = lightest[total - joy] + weight;
    while (lightest[best] > capacity) best--;
    printf("%d\n", best);
}
