// expect: AC
// like native
// The types of x86-64 Linux, and seeded arithmetic in each pair of them.
#include <bits/stdc++.h>
#include <sys/types.h>
using namespace std;

mt19937_64 next_random(7);

template <class... Types> void describe() {
    ((cout << typeid(Types).name() << sizeof(Types) << '/' << alignof(Types) << ' '), ...);
    cout << '\n';
}

template <class Left, class Right> uint64_t compute() {
    uint64_t hash = 0;
    for (int round = 0; round < 200; round++) {
        Left a = next_random() >> round % 64;
        Right b = next_random() >> round % 61 | 2;
        if (b == Right(-1)) continue;
        using Unsigned = make_unsigned_t<decltype(a + b)>;
        for (uint64_t result : {uint64_t(Unsigned(a) * b), uint64_t(a / b), uint64_t(a % b), uint64_t(a < b), uint64_t(a >> round % 31)})
            hash = hash * 1000003 + result;
    }
    return hash;
}

template <class Left, class... Rights> uint64_t with_each() {
    uint64_t hash = 0;
    ((hash ^= compute<Left, Rights>()), ...);
    return hash;
}

template <class... Types> void compute_all() { ((cout << with_each<Types, Types...>() << '\n'), ...); }

int main() {
    describe<long, size_t, ssize_t, ptrdiff_t, intptr_t, int64_t, uint64_t, intmax_t, time_t, clock_t, off_t>();
    describe<int_fast16_t, uint_fast32_t, int_least64_t, wchar_t, void *, long double, __int128, streamsize, streamoff>();
    describe<mt19937::result_type, chrono::nanoseconds::rep, decltype(INT64_MAX), decltype(UINT64_C(1)), decltype(SIZE_MAX)>();
    cout << sizeof(vector<int>) << ' ' << sizeof(string) << ' ' << sizeof(map<int, int>) << ' ' << sizeof(deque<int>) << '\n';
    cout << LONG_MAX << ' ' << SIZE_MAX << ' ' << PTRDIFF_MIN << ' ' << INTPTR_MAX << ' ' << string::npos << ' ' << BUFSIZ << '\n';
    cout << PRId64 << PRIuMAX << PRIxPTR << SCNd64 << PRIdFAST16 << ' ' << numeric_limits<long double>::digits << '\n';
    compute_all<char, unsigned short, int, unsigned, long, size_t, long long, __int128>();

    vector<int> many(100000, INT_MAX);
    cout << many.size() * (many.size() - 1) / 2 << ' ' << accumulate(many.begin(), many.end(), 0L) << ' ' << (1L << 40) << '\n';
    cout << lround(1e12) << ' ' << stol("123456789012") << ' ' << bitset<64>(1UL << 50).to_ulong() << ' ' << hash<string>()("text") << '\n';
    unordered_set<long> keys;
    for (int i = 0; i < 8; i++) keys.insert(next_random());
    for (long key : keys) cout << key % 100 << ' ';
    char digits[64];
    volatile long double third = 1;
    cout << string(digits, to_chars(digits, digits + 64, third / 3).ptr) << ' ' << uniform_real_distribution<long double>()(next_random) << '\n';
    __int128 product;
    cout << __builtin_mul_overflow(__int128(next_random()) << 40, __int128(next_random()), &product) << long(product >> 70) << '\n';
}
