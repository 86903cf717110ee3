#include <stdio.h>
int main(void) {
    FILE *notes = fopen("notes.txt", "w");
    fclose(notes);
    fprintf(notes, "late %d\n", 1); // Line # uses a file that line 4 has already closed.
}
