#include <stdio.h>

int main(void) {
    for (int round = 0, reply; round < 200000; round++) {
        printf("%d\n", round);
        fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != round) return 1;
    }
}
