// expect: WA
// shows: Case 10 gave a wrong answer
#include <stdio.h>

int main(void) {
    unsigned a, b;
    scanf("%u %u", &a, &b);
    printf("%d\n", (int)(a + b));
}
