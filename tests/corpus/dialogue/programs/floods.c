// expect: OLE
#include <stdio.h>
#include <string.h>

int main(void) {
    static char blanks[4096];
    memset(blanks, ' ', sizeof blanks);
    for (;;) fwrite(blanks, 1, sizeof blanks, stdout);
}
