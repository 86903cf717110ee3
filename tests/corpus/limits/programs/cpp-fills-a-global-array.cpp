// expect: MLE
#include <cstring>

int a[50000000];

int main(int count, char **) {
    std::memset(a, count, 80000000);
    return a[count] == 0;
}
