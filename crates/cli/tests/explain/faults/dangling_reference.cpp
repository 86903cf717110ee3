#include <bits/stdc++.h>
using namespace std;
const string &longer(const string &a, const string &b) { return a.size() > b.size() ? a : b; }
int main() {
    const string &best = longer("one", "three");
    cout << best << endl; // Line # uses a variable whose block or statement has already ended.
}
