// expect: AC
// like native
// A right program is never taken for one that frees twice, whatever its blocks hold.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static unsigned char *blocks[500];
    static size_t sizes[500];
    long sum = 0;
    for (int round = 0; round < 200000; round++) {
        int i = rand() % 500, way = rand() % 4, scale = rand() % 8;
        size_t size = 1 + rand() % (scale ? 300 : 20000);
        if (blocks[i]) sum += blocks[i][0] + blocks[i][sizes[i] - 1];
        if (way) free(blocks[i]);
        blocks[i] = way == 0 ? realloc(blocks[i], size) : way == 1 ? calloc(size, 1) : way == 2 ? malloc(size) : aligned_alloc(64, size + 63 & -64);
        memset(blocks[i], round, sizes[i] = size);
    }
    printf("%ld\n", sum);
}
