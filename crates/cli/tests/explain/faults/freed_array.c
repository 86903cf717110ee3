#include <stdlib.h>
int main(void) {
    int numbers[4] = {0}, *p = numbers;
    free(p); // Line # frees a pointer that did not come from malloc or new.
}
