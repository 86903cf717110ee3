// Keeps an entry for each weight, which fits in memory only for a light basket.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int capacity, weight, joy;
    scanf("%*d %d", &capacity);
    short *best = calloc(capacity + 1, sizeof *best);
    while (scanf("%d %d", &weight, &joy) == 2)
        for (int room = capacity; room >= weight; room--)
            if (best[room - weight] + joy > best[room]) best[room] = best[room - weight] + joy;
    printf("%d\n", best[capacity]);
}
