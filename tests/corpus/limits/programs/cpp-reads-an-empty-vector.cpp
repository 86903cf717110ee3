// expect: RE
// shows: Null pointer
#include <iostream>
#include <vector>

int main(int count, char **) {
    std::vector<int> values;
    std::cout << (values[count * 1000000] ? "" : "ok") << '\n';
}
