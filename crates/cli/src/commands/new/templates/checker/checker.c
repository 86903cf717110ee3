// Called as: checker INPUT EXPECTED ACTUAL. What it prints is shown to the student.
#include <stdio.h>
#include <stdlib.h>

enum { ACCEPTED, WRONG_ANSWER, WRONG_FORMAT, BROKEN_CASE };

#define END(status, ...) (printf(__VA_ARGS__), exit(status))

int main(int argc, char **argv) {
    FILE *input = fopen(argv[1], "r"), *actual = fopen(argv[3], "r");
    long long n, a, b;
    char extra;
    if (fscanf(input, "%lld", &n) != 1) END(BROKEN_CASE, "Cannot read the input");
    if (fscanf(actual, "%lld %lld %c", &a, &b, &extra) != 2) END(WRONG_FORMAT, "Expected exactly two integers");
    if (a < 1 || b < 1) END(WRONG_ANSWER, "Both parts must be positive");
    if (a != n - b) END(WRONG_ANSWER, "%lld + %lld is not %lld", a, b, n);
    return ACCEPTED;
}
