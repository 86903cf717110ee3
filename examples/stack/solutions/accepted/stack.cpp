#include "stack.h"

void Stack::push(int value) {
    values.push_back(value);
}

int Stack::pop() {
    int last = values.back();
    values.pop_back();
    return last;
}

bool Stack::empty() const {
    return values.empty();
}
