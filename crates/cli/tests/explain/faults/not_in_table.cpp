#include <bits/stdc++.h>
int main() {
    std::unordered_map<int, int> table;
    auto found = table.find(1);
    std::cout << found->second; // Line # uses an iterator that is at the end of its container, where there is no element.
}
