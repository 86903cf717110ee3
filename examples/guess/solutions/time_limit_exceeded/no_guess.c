// Waits for a reply before it has guessed, so both sides wait for ever.
#include <stdio.h>

int main(void) {
    int n;
    char reply[8];
    scanf("%d %7s", &n, reply);
    printf("%d\n", n / 2);
}
