// Geometry and a linear recurrence in long double.
#include <bits/stdc++.h>
using namespace std;

int main() {
    mt19937 random(3);
    vector<long double> x(3000), y(3000), chance(3000, 1);
    for (int i = 0; i < 3000; i++) x[i] = random() / 7.0L, y[i] = random() / 9.0L;
    long double nearest = 1e30, total = 0;
    for (int i = 0; i < 3000; i++)
        for (int j = 0; j < i; j++) {
            long double dx = x[i] - x[j], dy = y[i] - y[j], distance = sqrtl(dx * dx + dy * dy);
            nearest = min(nearest, distance), total += dx / distance;
        }
    for (int round = 0; round < 4000; round++)
        for (int i = 2999; i > 0; i--) chance[i] = chance[i] * 0.25L + chance[i - 1] * 0.7L;
    printf("%.15Le %.15Le %.15Le\n", nearest, total, chance[2999]);
}
