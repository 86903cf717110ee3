// expect: AC
// like native
// shows: format specifies type 'int'
// Formats that do not match their arguments, functions that are not declared, and literals compared by address,
// in the ways that work on x86-64.
#include <stdio.h>
#include <string.h>

struct Pair { int key : 8, order; };
int by_key(const void *a, const void *b) { return ((struct Pair *)a)->key - ((struct Pair *)b)->key; }

int main(void) {
    char word[] = "hello", line[64];
    long big = 1L << 33 | 5;
    struct Pair pairs[40];
    printf("%d %d %d %s %c\n", strlen(word), 7, sizeof word, word, word[1]);
    fprintf(stdout, "%d %d %ld %.1f %*d\n", 1, big, 3, 2.5f, strlen(word), 4);
    snprintf(line, sizeof line, "%u %lld %d", big, strlen(word), (short)-2);
    puts(line);
    srand(time(0) > 0);
    for (int i = 0; i < 40; i++) pairs[i] = (struct Pair){rand() % 4, i};
    qsort(pairs, 40, sizeof *pairs, by_key);
    for (int i = 0; i < 40; i++) printf("%d:%d ", pairs[i].key, pairs[i].order);
    char *answer = "yes";
    printf("%d\n", answer == "yes");
}
