// Shortest paths on adjacency lists, with a heap.
#include <bits/stdc++.h>
using namespace std;

int main() {
    mt19937 random(3);
    const int n = 100000;
    vector<vector<pair<int, int>>> edges(n);
    for (int i = 0; i < 5 * n; i++) {
        int from = random() % n, to = random() % n;
        edges[from].emplace_back(to, random() % 1000000);
    }
    long long total = 0;
    for (int start = 0; start < 12; start++) {
        vector<long long> distance(n, LLONG_MAX);
        priority_queue<pair<long long, int>, vector<pair<long long, int>>, greater<>> open;
        open.emplace(distance[start] = 0, start);
        while (!open.empty()) {
            auto [here, vertex] = open.top();
            open.pop();
            if (here > distance[vertex]) continue;
            total += here;
            for (auto [to, length] : edges[vertex])
                if (here + length < distance[to]) open.emplace(distance[to] = here + length, to);
        }
    }
    cout << total << '\n';
}
