// expect: AC
// like native
// The object file spells out every zero of these 384 MB.
#include <cstdio>

int left[48000000], right[48000000];

int main(int count, char **) {
    left[count * 1000] = 3, right[count * 47000000] = 4;
    std::printf("%d\n", left[1000] + right[47000000]);
}
