#include <stdio.h>

int main(void) {
    int low = 1, high;
    char reply[8];
    scanf("%d", &high);
    for (;;) {
        int guess = (low + high) / 2;
        printf("%d\n", guess);
        fflush(stdout);
        if (scanf("%7s", reply) != 1 || reply[0] == 'c') break;
        if (reply[0] == 'h') low = guess + 1;
        else high = guess - 1;
    }
}
