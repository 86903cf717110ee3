// Input: Hello
#include <stdio.h>
int main(void) {
    int counts[26] = {0}, c;
    while ((c = getchar()) != EOF) counts[c - 'a']++; // Line # writes counts[-25], but the first index is 0.
    printf("%d\n", counts[0]);
}
