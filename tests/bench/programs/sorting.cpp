// Sorting and binary search.
#include <bits/stdc++.h>
using namespace std;

int main() {
    mt19937 random(5);
    vector<pair<int, int>> items(2000000);
    for (auto &item : items) item.first = random() % 1000000, item.second = random() % 1000;
    sort(items.begin(), items.end());
    long long total = 0;
    for (int i = 0; i < 500000; i++)
        total += lower_bound(items.begin(), items.end(), pair<int, int>(random() % 1000000, 0)) - items.begin();
    cout << total << '\n';
}
