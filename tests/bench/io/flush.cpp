#include <bits/stdc++.h>

int main() {
    for (int i = 0; i < 1000000; i++) std::cout << i << std::endl;
}
