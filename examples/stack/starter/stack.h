#pragma once
#include <vector>

class Stack {
public:
    void push(int value);
    // Removes the value that was pushed last, and returns it.
    int pop();
    bool empty() const;

private:
    std::vector<int> values;
};
