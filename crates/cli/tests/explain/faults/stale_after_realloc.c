#include <stdio.h>
#include <stdlib.h>
void grow(int *items) { items = realloc(items, 100 * sizeof *items); }
int main(void) {
    int *items = calloc(2, sizeof *items);
    grow(items);
    items[2] = 1; // Line # uses the old address of memory that realloc has moved on line 3.
    printf("%d\n", items[0]);
}
