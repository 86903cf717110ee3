#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<int> same(40, 7);
    sort(same.begin(), same.end(), [](int a, int b) { return a <= b; }); // Line # reads same[40], but same has 40 elements.
    cout << same[0] << endl;
}
