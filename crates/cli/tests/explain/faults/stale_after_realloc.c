#include <stdio.h>
#include <stdlib.h>
void grow(int *items) { items = realloc(items, 100 * sizeof *items); }
int main(void) {
    int *items = calloc(2, sizeof *items);
    grow(items);
    items[0] = 1; // Line # uses items, but line 3 has already freed what it points to.
    printf("%d\n", items[0]);
}
