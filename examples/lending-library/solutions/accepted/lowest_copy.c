#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char title[21];
    int copies;
    char holders[10][21];  // By copy; empty while it is on the shelf.
} Book;

static Book books[20];
static int count, most_books;

static int by_title(const void *one, const void *other) { return strcmp(one, other); }

static Book *read_title(void) {
    char title[21];
    scanf("%20s", title);
    return bsearch(title, books, count, sizeof *books, by_title);
}

// The copy that this member has, or 0.
static int copy_of(const Book *book, const char *member) {
    for (int copy = 1; copy <= book->copies; copy++)
        if (strcmp(book->holders[copy], member) == 0) return copy;
    return 0;
}

static int books_held(const char *member) {
    int held = 0;
    for (int i = 0; i < count; i++) held += copy_of(&books[i], member) != 0;
    return held;
}

int main(void) {
    char request[8], member[21];
    int copy;
    scanf("%d %d", &count, &most_books);
    for (int i = 0; i < count; i++) scanf("%20s %d", books[i].title, &books[i].copies);
    qsort(books, count, sizeof *books, by_title);
    while (scanf("%7s", request) == 1 && strcmp(request, "close") != 0) {
        if (strcmp(request, "borrow") == 0) {
            scanf("%20s", member);
            Book *book = read_title();
            copy = copy_of(book, "");
            if (copy && !copy_of(book, member) && books_held(member) < most_books) {
                strcpy(book->holders[copy], member);
                printf("granted %d\n", copy);
            } else {
                puts("refused");
            }
        } else if (strcmp(request, "return") == 0) {
            Book *book = read_title();
            scanf("%d", &copy);
            printf("thanks %s\n", book->holders[copy]);
            book->holders[copy][0] = '\0';
        } else {
            scanf("%20s", member);
            printf("%d\n", books_held(member));
            for (int i = 0; i < count; i++)
                if ((copy = copy_of(&books[i], member))) printf("%s %d\n", books[i].title, copy);
        }
        fflush(stdout);
    }
}
