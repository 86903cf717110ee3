// expect: MLE
#include <stdlib.h>
#include <string.h>

char *volatile block;

int main(void) {
    for (;;) memset(block = malloc(10 << 20), 1, 10 << 20);
}
