// expect: AC
// like native
// A depth-first search down a path of 200,000 vertices, and one of a million through std::function.
#include <bits/stdc++.h>
using namespace std;

// The compiler must not construct these one by one, and must work out the sum.
vector<int> edges[200000];
pair<int, int> visits[3000000];

constexpr long long sum_below(int end) {
    long long sum = 0;
    for (int i = 0; i < end; i++) sum += i;
    return sum;
}
constexpr long long SUM = sum_below(10000);

long long depths(int vertex, int parent, int depth) {
    long long total = visits[vertex].first = depth;
    for (int next : edges[vertex])
        if (next != parent) total += depths(next, vertex, depth + 1);
    return total;
}

int main() {
    for (int i = 1; i < 200000; i++) edges[i - 1].push_back(i), edges[i].push_back(i - 1);
    function<int(int)> count = [&](int left) { return left ? count(left - 1) % 1000 + 1 : 0; };
    cout << depths(0, -1, 0) << ' ' << count(1000000) << ' ' << SUM + visits[7].first << '\n';
}
