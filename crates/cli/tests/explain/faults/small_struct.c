// Input: Ann 30
#include <stdio.h>
#include <stdlib.h>
struct person { char name[20]; int age; };
int main(void) {
    struct person *p = malloc(sizeof p);
    scanf("%s %d", p->name, &p->age); // Line # writes outside the 8 bytes that line 6 allocated.
}
