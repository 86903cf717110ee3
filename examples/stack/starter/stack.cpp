#include "stack.h"

void Stack::push(int value) {
}

int Stack::pop() {
    return 0;
}

bool Stack::empty() const {
    return true;
}
