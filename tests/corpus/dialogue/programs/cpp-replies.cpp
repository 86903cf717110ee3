// It never flushes: reading from cin does that, and must not read ahead.
// expect: AC
// shows: 12
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    for (int n; std::cin >> n;) std::cout << 2 * n << '\n';
}
