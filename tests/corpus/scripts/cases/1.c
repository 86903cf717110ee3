printf("%d\n", twice(2));
