// Called as: interactor INPUT. It talks with the solution on its standard input and output, and what it writes to
// standard error is shown to the student.
#include <stdio.h>
#include <stdlib.h>

enum { ACCEPTED, WRONG_ANSWER };

#define END(status, ...) (fprintf(stderr, __VA_ARGS__), exit(status))

int main(int argc, char **argv) {
    FILE *input = fopen(argv[1], "r");
    long long n, reply;
    while (fscanf(input, "%lld", &n) == 1) {
        printf("%lld\n", n);
        fflush(stdout);
        if (scanf("%lld", &reply) != 1) END(WRONG_ANSWER, "Expected an integer in reply to %lld", n);
        if (reply != 2 * n) END(WRONG_ANSWER, "%lld is not the double of %lld", reply, n);
    }
    puts("0");
    return ACCEPTED;
}
