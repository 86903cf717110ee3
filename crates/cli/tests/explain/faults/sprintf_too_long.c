#include <stdio.h>
int main(void) {
    char label[6];
    sprintf(label, "Item %d", 100); // Line # writes past the end of label, which has room for 6 characters, counting the final \0.
    puts(label);
}
