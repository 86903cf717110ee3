#include <assert.h>
int main(void) {
    int count = 0;
    assert(count > 0); // The assertion on line # does not hold.
}
