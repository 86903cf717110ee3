#include <bits/stdc++.h>
using namespace std;
int last(const vector<int> &v) {
    return v.at(v.size()); // Line # reads v[2], but v has 2 elements.
}
int main() { cout << last({1, 2}) << endl; }
