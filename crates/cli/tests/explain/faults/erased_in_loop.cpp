#include <bits/stdc++.h>
using namespace std;
int main() {
    set<int> odd = {1, 2, 3, 4};
    for (auto it = odd.begin(); it != odd.end(); ++it) // Line # uses an iterator, pointer or reference to an element that line 6 moved or removed.
        if (*it % 2 == 0) odd.erase(it);
    cout << odd.size() << endl;
}
