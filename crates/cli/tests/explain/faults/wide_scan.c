// Input: 5
#include <stdio.h>
int main(void) {
    float price;
    scanf("%lf", &price); // Line # writes more than fits in price, so its format does not match its type.
    printf("%f\n", price);
}
