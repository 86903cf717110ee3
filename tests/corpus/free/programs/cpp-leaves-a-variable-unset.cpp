// expect: AC
// shows: is uninitialized when used here
// shows: sum 6
#include <iostream>
#include <sstream>

int main() {
    std::istringstream input("1 2 3 -1");
    int x, sum;
    while (x != -1) {
        input >> x;
        if (x != -1) sum += x;
    }
    std::cout << "sum " << sum << '\n';
}
