// Called as: interactor INPUT. Talks with the solution on its standard streams, and exits with 0 to accept, 1 to reject.
// The input holds n and the number to find.
#include <stdio.h>
#include <stdlib.h>

#define END(status, ...) (fprintf(stderr, __VA_ARGS__), exit(status))

enum { MOST_GUESSES = 20 };

int main(int argc, char **argv) {
    int n, number;
    if (fscanf(fopen(argv[1], "r"), "%d %d", &n, &number) != 2) END(3, "Cannot read the case");
    printf("%d\n", n);
    fflush(stdout);
    for (int turn = 1; turn <= MOST_GUESSES; turn++) {
        long long guess;
        if (scanf("%18lld", &guess) != 1) END(1, "Guess %d is missing, or is not an integer", turn);
        if (guess < 1 || guess > n) END(1, "Guess %d is %lld, which is not from 1 to %d", turn, guess, n);
        puts(number > guess ? "higher" : number < guess ? "lower" : "correct");
        fflush(stdout);
        if (guess == number) END(0, "Found with guess %d", turn);
    }
    END(1, "%d guesses did not find the number", MOST_GUESSES);
}
