#include <iostream>
int main() {
    bool found;
    for (int i = 0; i < 3; i++)
        if (i == 5) found = true;
    if (found) std::cout << "yes\n"; // Line # uses found before it has been given a value.
}
