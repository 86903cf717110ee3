#include <bits/stdc++.h>
using namespace std;
int main() {
    string text = "twelve";
    cout << stoi(text) << endl; // Line # fails with std::invalid_argument: stoi.
}
