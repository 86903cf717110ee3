#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<int> none;
    cout << *max_element(none.begin(), none.end()) << endl; // Line # uses an element of none, which is empty.
}
