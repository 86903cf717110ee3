/* qsort as a merge sort, as glibc has it, since programs come to rely on equal elements keeping their order. */
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

typedef struct {
    size_t size;
    /* One of the two. */
    int (*compare)(const void *, const void *);
    int (*compare_with)(const void *, const void *, void *);
    void *context;
    char *spare;
} Sorting;

INLINE void copy_element(char *to, const char *from, size_t size) {
    if (size == 4) __builtin_memcpy(to, from, 4);
    else if (size == 8) __builtin_memcpy(to, from, 8);
    else memcpy(to, from, size);
}

static void merge_sort(const Sorting *sorting, char *first, size_t count) {
    const Sorting how = *sorting;
    char *left = first, *middle = first + count / 2 * how.size, *right = middle, *end = first + count * how.size;
    if (count / 2 > 1) merge_sort(sorting, left, count / 2);
    if (count > 2) merge_sort(sorting, right, count - count / 2);
    char *next = how.spare;
    for (; left != middle && right != end; next += how.size) {
        bool is_left = (how.compare ? how.compare(left, right) : how.compare_with(left, right, how.context)) <= 0;
        copy_element(next, is_left ? left : right, how.size);
        left += is_left ? how.size : 0, right += is_left ? 0 : how.size;
    }
    memcpy(next, left, middle - left);
    memcpy(first, how.spare, right - first);
}

static void sort(Sorting how, void *first, size_t count) {
    char small[1024];
    if (count < 2) return;
    how.spare = count * how.size <= sizeof small ? small : malloc(count * how.size);
    merge_sort(&how, first, count);
    if (how.spare != small) free(how.spare);
}

REPLACEABLE void qsort(void *first, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    sort((Sorting){.size = size, .compare = compare}, first, count);
}

REPLACEABLE void qsort_r(void *first, size_t count, size_t size, int (*compare)(const void *, const void *, void *),
                         void *context) {
    sort((Sorting){.size = size, .compare_with = compare, .context = context}, first, count);
}
