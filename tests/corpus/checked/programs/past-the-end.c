// expect: RE
// cases: AC RE
// shows: Line 10 writes row[2], but row has 2 elements.
#include <stdio.h>
int row[2];
int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n * n);
    for (int i = 0; i < n; i++) row[i] = n;
}
