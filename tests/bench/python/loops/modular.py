"""Factorials and powers, modulo a prime."""
MOD = 10**9 + 7


def power(base, exponent):
    result = 1
    while exponent > 0:
        if exponent & 1:
            result = result * base % MOD
        base = base * base % MOD
        exponent >>= 1
    return result


def main(n):
    factorial = [1] * (n + 1)
    for i in range(1, n + 1):
        factorial[i] = factorial[i - 1] * i % MOD
    total = 0
    for k in range(0, n + 1, 10):
        total = (total + factorial[n] * power(factorial[k] * factorial[n - k] % MOD, MOD - 2)) % MOD
    print(total)


main(1600000)
