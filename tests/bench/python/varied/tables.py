"""Dictionaries and sets, with integers and tuples as keys."""
from collections import defaultdict


def main():
    seen, pairs, state, prefix = defaultdict(int), 0, 1, 0
    for _ in range(1000000):
        state = state * 48271 % 2147483647
        prefix += state % 21 - 10
        pairs += seen[prefix - 7]
        seen[prefix] += 1

    alive = {(x, y) for x in range(60) for y in range(60) if (x * x + y * 31 + x * y) % 7 < 3}
    for _ in range(400):
        near = {}
        for x, y in alive:
            for cell in ((x - 1, y - 1), (x, y - 1), (x + 1, y - 1), (x - 1, y), (x + 1, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1)):
                near[cell] = near.get(cell, 0) + 1
        alive = {cell for cell, count in near.items() if count == 3 or count == 2 and cell in alive}
    print(pairs, len(alive))


main()
