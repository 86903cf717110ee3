#include <bits/stdc++.h>
using namespace std;
int main() {
    string text = "twelve";
    cout << stoi(text) << endl; // Line # gives stoi() a text that does not begin with a number.
}
