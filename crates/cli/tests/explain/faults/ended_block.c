#include <stdio.h>
int main(void) {
    int *chosen = NULL;
    for (int i = 0; i < 3; i++) {
        int square = i * i;
        chosen = &square;
    }
    printf("%d\n", *chosen); // Line # uses a variable whose block or statement has already ended.
}
