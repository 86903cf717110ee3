#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<int> v = {1, 2, 3};
    for (int item : v) // Line # uses an element past the end of v, which has 2 elements.
        if (item == 2) v.erase(v.begin() + 1);
    cout << v.size() << endl;
}
