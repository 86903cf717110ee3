// expect: AC
#include <bits/stdc++.h>
int main() {
    int n;
    std::cin >> n;
    std::vector<int> row(n, n);
    std::cout << std::accumulate(row.begin(), row.end(), 0) << "\n";
}
