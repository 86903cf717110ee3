// expect: AC
#include <stdlib.h>
#include <string.h>

int *word_lengths(char **words, int count, int *result_size) {
    int *lengths = malloc(count * sizeof *lengths);
    for (int i = 0; i < count; i++) lengths[i] = strlen(words[i]);
    *result_size = count;
    return lengths;
}
