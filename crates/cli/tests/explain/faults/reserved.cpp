#include <iostream>
#include <vector>
int main() {
    std::vector<int> values;
    values.reserve(10);
    values[0] = 5; // Line # writes values[0], but values has 0 elements.
    std::cout << values.size() << "\n";
}
