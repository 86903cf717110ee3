#include <stdio.h>
struct student { int marks[3]; int age; };
int main(void) {
    struct student s = {{0}, 19};
    for (int i = 0; i <= 3; i++) s.marks[i] = 100; // Line # writes s.marks[3], but s.marks has 3 elements.
    printf("%d\n", s.age);
}
