#include <string.h>
struct person { char name[8]; int age; };
int main(void) {
    struct person ann = {"Ann"};
    strcat(ann.name, " Featherstonehaugh"); // Line # writes past the end of ann.name, which has room for 8 characters, counting the final \0.
}
