#include <stdio.h>
#include <stdlib.h>
struct node { int value; struct node *next; };
int main(void) {
    struct node *first = malloc(sizeof first);
    first->value = 1;
    first->next = NULL; // Line # writes outside the 8 bytes that line 5 allocated.
    printf("%d\n", first->value);
}
