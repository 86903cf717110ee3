#include <bits/stdc++.h>
void *operator new(std::size_t size) { return static_cast<char *>(std::malloc(size + 16)) + 16; }
void operator delete(void *place) noexcept { std::free(static_cast<char *>(place) - 16); }
int main() {
    delete[] new std::string[2]{std::string(99, 'x')};
    int marks[3] = {};
    for (int i = 0; i <= 3; i++) std::cout << marks[i]; // Line # reads marks[3], but marks has 3 elements.
}
