// expect: AC
// like native
// GNU's library and extensions, with g++'s random sequences and iteration orders.
#pragma GCC optimize("O3,unroll-loops")
#pragma GCC target("avx2,bmi,popcnt")
#include <bits/stdc++.h>
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>
#include <ext/rope>
using namespace std;
using namespace __gnu_pbds;

template <class Range> void show(Range &&range) {
    for (auto &&item : range) cout << item << ' ';
    cout << '\n';
}

void extensions() {
    tree<int, null_type, less<int>, rb_tree_tag, tree_order_statistics_node_update> ranked;
    for (int value : {50, 10, 40, 20}) ranked.insert(value);
    gp_hash_table<int, int> table;
    table[7] += 3;
    __gnu_cxx::crope text("judge");
    text.insert(0, "wasm");
    cout << *ranked.find_by_order(2) << ' ' << ranked.order_of_key(21) << ' ' << table[7] << ' ' << text.c_str() << '\n';
    bitset<200> bits(1ull << 40 | 6);
    cout << bits.to_ulong() << ' ' << (bits << 100)._Find_first() << ' ' << bits._Find_next(2) << ' ' << (~bits).count() << '\n';
    __int128 wide = (__int128)1000000000000000003 * 999999999999999989;
    cout << __gcd(12, 18) << ' ' << __lg(1LL << 50) << ' ' << (long long)(wide % 1000000007) << ' ' << (long long)(wide >> 70) << '\n';
}

void randomness() {
    mt19937 narrow(5);
    mt19937_64 wide(5);
    vector<int> order(20);
    iota(order.begin(), order.end(), 0);
    shuffle(order.begin(), order.end(), narrow);
    random_shuffle(order.begin(), order.end());
    show(order);
    cout << (narrow() << 30) << ' ' << uniform_int_distribution<long long>(1, 1e18)(narrow) << ' ';
    cout << uniform_int_distribution<int>(1, 6)(wide) << ' ' << normal_distribution<>()(wide) << '\n';
    show(unordered_set<int>(order.begin(), order.end()));
    random_device device;
    device();
}

void standard_library() {
    vector<int> values{5, 3, 8, 1};
    ranges::sort(values);
    show(values | views::filter([](int value) { return value > 1; }) | views::reverse);
    list<string> words{"b", "c", "a"};
    words.sort();
    show(words);
    map<string, variant<int, double>> known{{"one", 1}, {"half", stod("0.5")}};
    cout << get<double>(known["half"]) << ' ' << to_string(1.5) << ' ' << stoll("-123456789012") << ' ' << popcount(255u) << '\n';
    cout << abs(complex<double>(3, 4)) << ' ' << polar(1.0, 0.0) << ' ' << valarray<int>{1, 2, 3}.sum() << '\n';
    char digits[32];
    double parsed;
    char *end = to_chars(digits, digits + 32, 0.1 + 0.2).ptr;
    from_chars(digits, end, parsed);
    cout << string(digits, end) << ' ' << (parsed == 0.1 + 0.2) << '\n';
    auto start = chrono::steady_clock::now();
    this_thread::sleep_for(1ms);
    cout << (chrono::steady_clock::now() - start >= 1ms) << ' ' << *make_shared<int>(4) << '\n';
}

// Keys that differ only above their low 32 bits must not all collide.
void wide_keys() {
    unordered_map<long long, int> seen;
    for (long long i = 0; i < 200000; i++) seen[i << 32]++;
    cout << seen.size() << '\n';
}

int main() {
    extensions(), randomness(), standard_library(), wide_keys();
#ifdef ONLINE_JUDGE
    cout << "online " << __cplusplus << '\n';
#endif
}
