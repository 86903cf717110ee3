// expect: AC
// like native
// What g++ on x86-64 accepts and clang for WebAssembly would not.
#include <bits/stdc++.h>
#include <immintrin.h>
#include <sys/resource.h>
#include <unistd.h>
using namespace std;

const int N = 100000, LOG = log2(N) + 1, BLOCK = sqrt(N), MILLION = pow(10, 6), LEVELS = ceil(log(N) / log(2.0));
constexpr double PI = acos(-1.0), E = exp(1);
constexpr long double LONG_PI = acosl(-1);
int up[LOG][BLOCK], sieve[MILLION], levels[LEVELS];

int forgets_to_return(int &counter) {
    if (counter++ < 5) return 1;
}

void arrays(int n) {
    memset(alloca(256), 1, 256);
    int counts[n + 1] = {0}, firsts[n] = {7, 8}; // two on a line
    long long grid[n][n] = {{0}};
    bool seen[n]{};
    vector<int> edges[n] = {};
    char word[n] = "";
    printf("%d %d %d %d %lld %d %zu %d\n", counts[n], firsts[0], firsts[1], firsts[2], grid[2][2], seen[1], edges[1].size(), word[2]);
}

#define int long long

main() {
    rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_STACK, &limit);
    int64_t n = -1;
    size_t first;
    scanf("%ld %llu", &n, &first);
    vector<signed> values(n);
    printf("%d %d %ld %d %lu %c\n", values.size(), n, n << 33, 5, first, 'x');
    arrays(n);
    register signed blank = getchar_unlocked();
    uint narrowed[] = {n, blank};
    cout << max(n, 0L) << ' ' << min(values.size(), uint64_t(2)) << ' ' << narrowed[1] << ' ' << __builtin_popcountl(~n) << '\n';
    cout << size(up) << ' ' << size(up[0]) << ' ' << size(sieve) << ' ' << size(levels) << '\n';
    printf("%a %a %.17Lf %a %a %a\n", PI, E, LONG_PI, sqrt(2.0), log10(1000), pow(2.5, 0.3));
    signed counter = 0;
    forgets_to_return(counter);
    cout << counter << ' ' << rand() << endl;
}
