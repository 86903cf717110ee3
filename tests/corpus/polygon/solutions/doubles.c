#include <stdio.h>

int main(void) {
    freopen("in.txt", "r", stdin);
    freopen("out.txt", "w", stdout);
    int n;
    scanf("%d", &n);
    printf("%d\n", 2 * n);
}
