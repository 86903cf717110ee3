// Finds the length, but prints too few digits of it.
#include <math.h>
#include <stdio.h>

int main(void) {
    int n, wanted, lengths[1000];
    scanf("%d %d", &n, &wanted);
    for (int i = 0; i < n; i++) scanf("%d", &lengths[i]);
    double low = 0, high = 1e6;
    while (high - low > 1e-8) {
        double middle = (low + high) / 2, pieces = 0;
        for (int i = 0; i < n; i++) pieces += floor(lengths[i] / middle);
        if (pieces >= wanted) low = middle;
        else high = middle;
    }
    printf("%.2f\n", low);
}
