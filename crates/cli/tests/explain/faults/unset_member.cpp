#include <iostream>
class Counter {
    int count;

public:
    Counter() {}
    void add() { count++; } // Line # uses count before it has been given a value.
    int value() { return count; }
};
int main() {
    Counter clicks;
    clicks.add();
    std::cout << clicks.value() << "\n";
}
