#include <stdio.h>
struct point { int x, y; };
int main(void) {
    struct point *p;
    p->x = 3; // Line # uses p before it has been given a value.
    printf("%d\n", p->x);
}
