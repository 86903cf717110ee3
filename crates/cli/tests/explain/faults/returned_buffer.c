#include <stdio.h>
char *name_of(int id) {
    char name[16], *result = name;
    sprintf(name, "user%d", id);
    return result;
}
int main(void) {
    char *name = name_of(7);
    printf("%s\n", name); // Line # uses a local variable of a function that has already returned.
}
