// Input: ())
#include <bits/stdc++.h>
using namespace std;
int main() {
    stack<char> open;
    for (char c; cin >> c;) {
        if (c == '(') open.push(c);
        else open.pop(); // Line # calls pop() on open, which is empty.
    }
    cout << open.size() << endl;
}
