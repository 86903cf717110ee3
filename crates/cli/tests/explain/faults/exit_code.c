#include <stdio.h>
int main(void) {
    int n;
    if (scanf("%d", &n) != 1) {
        return 2; // Line # ends the program with exit code 2, and only 0 counts as success.
    }
    printf("%d\n", n);
}
