// Ordered and hashed containers.
#include <bits/stdc++.h>
using namespace std;

int main() {
    mt19937 random(6);
    map<int, int> ordered;
    unordered_map<int, int> hashed;
    long long total = 0;
    for (int i = 0; i < 1200000; i++) {
        int key = random() % 60000;
        total += hashed[key]++;
        auto next = ordered.lower_bound(key);
        if (i % 3 == 0 && next != ordered.end()) ordered.erase(next);
        else total += ordered[key]++;
    }
    cout << total << '\n';
}
