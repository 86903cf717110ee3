// expect: AC
// As on Linux, nothing of the library's lies right after a program's last array.
#include <iostream>
#include <string>

int values[1000];
volatile int count = 1500;

int main() {
    for (int i = 0; i < count; i++) ((volatile int *)values)[i] = -1;
    std::cout << std::string(100, 'k').replace(0, 99, "o") << '\n';
}
