#include <iostream>
struct Dog {
    int age;
    void print() { std::cout << age; } // Line # uses this, which is a null pointer.
};
int main() {
    Dog *none = nullptr;
    none->print();
}
