// expect: OLE
#include <stdio.h>

int main(void) {
    FILE *file = fopen("log.txt", "w");
    for (;;) fputs("another line\n", file);
}
