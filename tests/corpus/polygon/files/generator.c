#include <stdio.h>

int main(int count, char **args) { puts(args[1]); }
