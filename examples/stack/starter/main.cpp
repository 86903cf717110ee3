#include <iostream>
#include "stack.h"

int main() {
    Stack stack;
    stack.push(7);
    std::cout << stack.pop() << "\n";
}
