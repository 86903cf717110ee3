"""Generators, comprehensions and itertools."""
from itertools import islice, permutations


def collatz(n):
    while n != 1:
        yield n
        n = 3 * n + 1 if n % 2 else n // 2


def partitions(total, most):
    if total == 0:
        yield ()
    for part in range(min(total, most), 0, -1):
        for rest in partitions(total - part, part):
            yield (part, *rest)


def windows(items):
    last = next(items)
    for item in items:
        yield last, item
        last = item


print(max(sum(1 for _ in collatz(n)) for n in range(1, 30000)))
print(sum(len(parts) for parts in partitions(42, 42)))
print(sum(all(abs(a - b) > 1 for a, b in windows(iter(order))) for order in islice(permutations(range(9)), 250000)))
