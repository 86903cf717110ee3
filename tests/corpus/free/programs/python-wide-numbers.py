# The interpreter has 32-bit pointers, which must not show.
# expect: AC
# like native
import array, bisect, collections, decimal, fractions, functools, itertools, operator, random, sys

print(sys.maxsize, list(itertools.islice("ab", sys.maxsize)), array.array("l", [10**18]), array.array("L").itemsize)
print(functools.lru_cache(10**18)(abs)(-1), list(collections.deque([1], 10**18)))
for _ in range(50):
    length = len(range(10**18))
print(length, bisect.bisect_left(range(10**18), 10**30, key=lambda x: x * x))
random.seed(1)
print(random.sample(range(10**18), 2), random.choice(range(10**15)))
print(hash(2**40), hash(-1), hash(2**61), hash((1, 2)), hash(0.1), hash(frozenset([1, 2**35])))
print({hash(kind("-12345678901.125")) for kind in (float, decimal.Decimal, fractions.Fraction)})
print(list({x << 32 | y for x in range(4) for y in range(3)}), list({(x, -x) for x in range(9)}))


class Wide:
    def __hash__(self):
        return 2**50

    def __len__(self):
        return 10**18

    def __getitem__(self, index):
        return index * index


print(hash(Wide()), (2**50).__hash__(), bisect.bisect(Wide(), 10**30))

# Ints of up to 60 bits take short cuts, so every operator is tried on both sides of every edge.
edges = [sign * (2**bits + step) for bits in (0, 8, 29, 30, 31, 32, 59, 60, 62, 63, 64) for step in (-1, 0, 1) for sign in (1, -1)]
for symbol in "+ - * // % & | ^ < <= == != > >= << >>".split():
    operation, digest = eval(f"lambda a, b: a {symbol} b"), 0
    for a in edges:
        for b in range(66) if symbol in ("<<", ">>") else edges:
            try:
                result = operation(a, b)
            except ZeroDivisionError:
                result = "zero"
            digest = (digest * 1_000_003 + int.from_bytes(repr(result).encode(), "little")) % (2**89 - 1)
    print(symbol, digest)
print(sorted(edges, key=operator.neg)[:3], min(edges), len(set(edges)), True + True, True & True, 7 % True)
