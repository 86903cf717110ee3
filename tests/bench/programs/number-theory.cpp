// A sieve, modular powers and greatest common divisors.
#include <bits/stdc++.h>
using namespace std;

const long long prime = 1000000007;

long long power(long long base, long long exponent) {
    long long result = 1;
    for (; exponent; exponent /= 2, base = base * base % prime)
        if (exponent % 2) result = result * base % prime;
    return result;
}

int main() {
    const int n = 20000000;
    vector<bool> composite(n);
    long long total = 0;
    for (int i = 2; i < n; i++) {
        if (composite[i]) continue;
        for (long long multiple = 1LL * i * i; multiple < n; multiple += i) composite[multiple] = true;
        total += power(i, prime - 2) + __gcd(total + 1, 1LL * i - 1);
    }
    cout << total << '\n';
}
