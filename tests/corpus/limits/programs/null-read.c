// expect: RE
// shows: Null pointer
#include <stdio.h>

struct Node { int value; struct Node *next; } *head;

int main(void) { printf("%d\n", head->next ? 1 : head->value); }
