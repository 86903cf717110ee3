#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<int> prices(3, 1000000000);
    long long total = accumulate(prices.begin(), prices.end(), 0); // Line # computes 2000000000 + 1000000000, which does not fit in the type int.
    cout << total << endl;
}
