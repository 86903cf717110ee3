// expect: AC
// like native
// The compiler has no room to spell out these zeros.
#include <iostream>
#include <stdexcept>

int before = 1, grid[20005][20005], after;
static char flags[3000000];

int main(int count, char **) {
    grid[20004][20005 - count] = 3, after = 4, flags[3000000 - count] = 5;
    try {
        throw std::runtime_error("sum ");
    } catch (const std::exception &error) {
        std::cout << error.what() << before + grid[20004][20004] + after + flags[2999999] + flags[count] + grid[0][count] << '\n';
    }
}
