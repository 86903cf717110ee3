#include <stdio.h>
int largest(int values[], int count) {
    int best = values[0];
    for (int i = 1; i <= count; i++)
        if (values[i] > best) best = values[i]; // Line # reads values[3], but values has 3 elements.
    return best;
}
int main(void) {
    int data[3] = {4, 9, 2};
    printf("%d\n", largest(data, 3));
}
