// expect: RE
// shows: Double or invalid free
#include <iostream>

struct Numbers {
    int *values = new int[5]();
    ~Numbers() { delete[] values; }
};

__attribute__((noinline)) void show(Numbers numbers) { std::cout << (numbers.values[4] ? "" : "ok") << std::endl; }

int main() {
    Numbers numbers;
    show(numbers);
}
