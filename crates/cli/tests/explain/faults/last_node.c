#include <stdio.h>
#include <stdlib.h>
struct node { int value; struct node *next; };
int main(void) {
    struct node only = {1, NULL}, *current = &only, *previous = NULL;
    while (previous == NULL && current->next->value > 0) // Line # uses current->next, which is a null pointer.
        current = current->next;
    printf("%d\n", current->value);
}
