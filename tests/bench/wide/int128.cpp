// Powers modulo a 61-bit number, and a hash that folds 128-bit products.
#include <bits/stdc++.h>
using namespace std;

volatile long prime = 2305843009213693921;

int main() {
    long total = 0, m = prime;
    for (long base = 2; base < 200000; base++) {
        long result = 1;
        for (long factor = base, power = m - 2; power; power /= 2, factor = __int128(factor) * factor % m)
            if (power & 1) result = __int128(result) * factor % m;
        total ^= result;
    }
    unsigned long hash = 1;
    for (int i = 0; i < 50000000; i++) {
        unsigned __int128 product = (unsigned __int128)(hash + i) * 0x9e3779b97f4a7c15;
        hash = product ^ product >> 64;
    }
    cout << total << ' ' << hash << '\n';
}
