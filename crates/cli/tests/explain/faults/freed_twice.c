#include <stdlib.h>
int main(void) {
    int *a = malloc(4), *b = a;
    free(a);
    free(b); // Line # frees memory that line 4 has already freed.
}
