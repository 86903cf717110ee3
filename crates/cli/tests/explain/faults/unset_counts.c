#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int *counts = malloc(10 * sizeof *counts);
    counts[3] += 1; // Line # uses counts[3] before it has been given a value.
    printf("%d\n", counts[3]);
}
