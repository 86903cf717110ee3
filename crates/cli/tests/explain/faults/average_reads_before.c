#include <stdio.h>
int main(void) {
    int marks[4] = {70, 80, 90, 60}, rises = 0;
    for (int i = 0; i < 4; i++)
        if (marks[i] > marks[i - 1]) rises++; // Line # reads marks[-1], but the first index is 0.
    printf("%d\n", rises);
}
