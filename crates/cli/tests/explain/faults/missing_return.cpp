#include <iostream>
int sign(int x) {
    if (x > 0) return 1;
    if (x < 0) return -1; // The function sign gets past line # and ends without returning a value.
}
int main() { std::cout << sign(0) << "\n"; }
