// expect: AC
#include <stdio.h>

int main(void) {
    int a, b;
    printf("A: ");
    scanf("%d", &a);
    printf("B: ");
    scanf("%d", &b);
    printf("%d\n", a + b);
}
