// expect: AC
#include <stdio.h>

int main(void) {
    int a = getchar() - '0', space = getchar(), b = getchar() - '0';
    if (space != ' ' || getchar() != '\n') return 1;
    printf(a == 2 ? "%d %d\n" : "%d %d\r\n", a * a, b * b);
}
