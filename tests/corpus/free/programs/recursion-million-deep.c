// expect: AC
// like native
#include <stdio.h>

int next[1000001], size[1000001];

void walk(int vertex) {
    size[vertex] = 1;
    if (!next[vertex]) return;
    walk(next[vertex]);
    size[vertex] += size[next[vertex]];
}

int main(void) {
    for (int i = 1; i < 1000000; i++) next[i] = i + 1;
    walk(1);
    printf("%d\n", size[1]);
}
