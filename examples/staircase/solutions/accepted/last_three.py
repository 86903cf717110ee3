import sys

n, _, *painted = map(int, sys.stdin.read().split())
painted = set(painted)
a, b, c = 0, 0, 1
for step in range(1, n + 1):
    a, b, c = b, c, 0 if step in painted else (a + b + c) % 1_000_000_007
print(c)
