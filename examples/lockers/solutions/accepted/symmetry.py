# A knock is a pair (a, b) with a * b <= n, and one of the two is at most the square root of n.
from math import isqrt

n = int(input())
root = isqrt(n)
print(2 * sum(n // k for k in range(1, root + 1)) - root * root)
