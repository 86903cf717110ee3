// expect: AC
// like native
// What old course books and contest templates teach, and gcc accepts.
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#include <x86intrin.h>
#pragma GCC optimize("O3")

static jmp_buf escape;

twice(x) { return 2 * x; }

static void dive(int depth) {
    if (!depth) longjmp(escape, 7);
    dive(depth - 1);
    puts("not reached");
}

void main() {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = limit.rlim_max;
    printf("%d\n", setrlimit(RLIMIT_STACK, &limit));
    char line[32];
    gets(line);
    register int n = atoi(line);
    printf("%d %c\n", twice(n), getchar_unlocked());
    printf("%d %d\n", __builtin_popcountl(-1LL), __builtin_clzl(1LL << 40));
    printf("%d %d\n", (int)CLOCKS_PER_SEC, clock() < CLOCKS_PER_SEC);
    int result = setjmp(escape);
    if (!result) dive(100);
    printf("%d\n", result);
#ifdef ONLINE_JUDGE
    puts("online");
#endif
    system("pause");
    exit(0);
}
