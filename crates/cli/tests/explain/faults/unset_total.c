#include <stdio.h>
int main(void) {
    double total;
    for (int i = 0; i < 3; i++) total += i; // Line # uses total before it has been given a value.
    printf("%f\n", total);
}
