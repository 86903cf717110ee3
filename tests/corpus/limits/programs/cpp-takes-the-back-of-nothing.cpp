// expect: RE
// shows: Null pointer
#include <iostream>
#include <vector>

int main() {
    std::vector<char> stack;
    std::cout << (stack.back() ? "" : "ok") << '\n';
}
