// Tries every subset that fits, which is fast enough only for few things.
#include <stdio.h>

static int count, weights[60], joys[60];

static int best(int next, int room) {
    if (next == count) return 0;
    int without = best(next + 1, room);
    int with = weights[next] <= room ? joys[next] + best(next + 1, room - weights[next]) : 0;
    return with > without ? with : without;
}

int main(void) {
    int capacity;
    scanf("%d %d", &count, &capacity);
    for (int i = 0; i < count; i++) scanf("%d %d", &weights[i], &joys[i]);
    printf("%d\n", best(0, capacity));
}
