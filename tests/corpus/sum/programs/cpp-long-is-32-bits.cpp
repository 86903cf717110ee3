// expect: WA
// shows: `long` has 32 bits here
#include <cstdio>

int main() {
    long a, b;
    std::scanf("%ld %ld", &a, &b);
    std::printf("%ld\n", a + b);
}
