// expect: AC
#include <stdio.h>
#include <stdlib.h>

void *volatile block;

int main(void) { puts((block = malloc(200 << 20)) ? "granted" : "ok"); }
