#include <string>
struct Animal { int legs = 4; };
struct Dog : Animal { std::string name; };
int main() {
    Animal *pet = new Dog;
    delete pet; // Line # deletes an object through a pointer to its base class, which has no virtual destructor.
}
