// expect: AC
#include <bits/stdc++.h>
#include <tools/all>

int main() {
    int width, height;
    std::cin >> width >> height;
    std::cout << tools::area(width, height) << '\n';
}
