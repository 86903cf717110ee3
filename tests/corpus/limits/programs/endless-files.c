// expect: OLE
#include <stdio.h>

int main(void) {
    for (int i = 0;; i++) {
        char name[32];
        sprintf(name, "%d", i);
        fclose(fopen(name, "w"));
    }
}
