#include <stdio.h>

int main(void) {
    char name[100];
    int age;
    printf("What is your name?\n");
    scanf("%99s", name);
    printf("How old are you? ");
    scanf("%d", &age);
    printf("Hello, %s! Next year you will be %d.\n", name, age + 1);
    return 0;
}
