// Keeps a room busy during the minute at which its meeting ends.
#include <stdio.h>

int main(void) {
    int n, starts[1000], ends[1000], most = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d %d", &starts[i], &ends[i]);
    for (int i = 0; i < n; i++) {
        int busy = 0;
        for (int j = 0; j < n; j++) busy += starts[j] <= starts[i] && starts[i] <= ends[j];
        if (busy > most) most = busy;
    }
    printf("%d\n", most);
}
