// Input: 3 1 2 3
#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    int a[n];
    for (int i = 1; i <= n; i++) scanf("%d", &a[i]); // Line # writes a[3], but a has 3 elements.
    printf("%d\n", a[1]);
}
