// Recursive range updates and queries.
#include <bits/stdc++.h>
using namespace std;

const int n = 1 << 17;
long long sum[4 * n], pending[4 * n];

void apply(int node, int width, long long amount) { sum[node] += amount * width, pending[node] += amount; }

long long add(int node, int low, int high, int from, int to, int amount) {
    if (to <= low || high <= from) return 0;
    if (from <= low && high <= to) return apply(node, high - low, amount), sum[node];
    int middle = (low + high) / 2;
    apply(2 * node, middle - low, pending[node]);
    apply(2 * node + 1, high - middle, pending[node]);
    pending[node] = 0;
    long long inside = add(2 * node, low, middle, from, to, amount);
    inside += add(2 * node + 1, middle, high, from, to, amount);
    sum[node] = sum[2 * node] + sum[2 * node + 1];
    return inside;
}

int main() {
    mt19937 random(10);
    long long total = 0;
    for (int i = 0; i < 1000000; i++) {
        int a = random() % n, b = random() % n;
        total ^= add(1, 0, n, min(a, b), max(a, b) + 1, random() % 100);
    }
    cout << total << '\n';
}
