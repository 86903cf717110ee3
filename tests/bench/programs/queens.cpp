// Recursive backtracking.
#include <bits/stdc++.h>
using namespace std;

const int n = 12;
bool column[n], rising[2 * n], falling[2 * n];

int place(int row) {
    if (row == n) return 1;
    int ways = 0;
    for (int at = 0; at < n; at++) {
        if (column[at] || rising[row + at] || falling[row - at + n]) continue;
        column[at] = rising[row + at] = falling[row - at + n] = true;
        ways += place(row + 1);
        column[at] = rising[row + at] = falling[row - at + n] = false;
    }
    return ways;
}

int main() {
    int total = 0;
    for (int round = 0; round < 6; round++) total += place(0);
    cout << total << '\n';
}
