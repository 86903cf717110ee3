#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<int> v = {1, 2, 3};
    for (size_t i = v.size() - 1; i >= 0; i--) cout << v[i]; // Line # reads v[-1], but the first index is 0.
}
