// Sends a number, and then sends back the reply. Each must be doubled.
#include <stdio.h>

int main(int count, char **args) {
    int number, reply;
    fscanf(fopen(args[1], "r"), "%d", &number);
    for (int round = 0; round < 2; round++, number = reply) {
        printf("%d\n", number);
        fflush(stdout);
        if (scanf("%d", &reply) != 1) return fputs("no reply", stderr), 1;
        if (reply != 2 * number) return fprintf(stderr, "%d is not twice %d", reply, number), 1;
    }
}
