"""Big integers: digits of pi by a spigot, a row of binomials, and modular powers."""


def digits(count):
    found, q, r, t, k = [], 1, 0, 1, 0
    while len(found) < count:
        k += 1
        q, r, t = q * k, (2 * q + r) * (2 * k + 1), t * (2 * k + 1)
        digit = (3 * q + r) // t
        if q <= r and digit == (4 * q + r) // t:
            found.append(digit)
            q, r = 10 * q, 10 * (r - digit * t)
    return found


row = [1]
for _ in range(2000):
    row = [left + right for left, right in zip([0] + row, row + [0])]
print(digits(3000)[-5:], len(str(row[750])), sum(pow(3, n - 1, n) == 1 for n in range(2**400 + 1, 2**400 + 1200, 2)))
