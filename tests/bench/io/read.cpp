#include <bits/stdc++.h>

int main() {
    std::ios::sync_with_stdio(false);
    long long total = 0;
    for (int number; std::cin >> number;) total += number;
    std::cout << total << '\n';
}
