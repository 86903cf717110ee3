#include <iostream>
int main() {
    int *values = new int[4]();
    std::cout << values[0] << "\n";
    delete values; // Line # uses delete on memory from line 3, which needs delete[].
}
