// expect: TLE
#include <stdio.h>

int main(void) {
    for (;;) fputs("still looking\n", stderr);
}
