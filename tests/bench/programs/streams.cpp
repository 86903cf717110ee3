// Formatting and parsing numbers.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    mt19937 random(12);
    stringstream numbers;
    for (int i = 0; i < 2500000; i++) numbers << random() % 1000000000 << ' ';
    long long total = 0;
    for (int number; numbers >> number;) cout << (total += number) % 1000 << '\n';
}
