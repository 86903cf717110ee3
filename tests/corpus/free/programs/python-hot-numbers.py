# A loop that has run on small numbers meets every edge of a machine word.
# expect: AC
# like native
import math, zlib
from math import inf, nan

WARM = 2000
INTS = [sign * (2**bits + step) for bits in (0, 30, 31, 32, 53, 60, 62, 63, 64) for step in (-1, 0, 1) for sign in (1, -1)]
FLOATS = [0.0, -0.0, 0.5, -0.5, 1.5, -2.5, 3.0, 0.1, inf, -inf, nan, 1e308, 5e-324, 2.0**31, 2.0**53, 2.0**63, -(2.0**63)]
COUNTS = [-1, 0, 1, 2, 29, 30, 31, 32, 33, 62, 63, 64, 65, 128]
LOOP = """
def loop(pairs):
    results = []
    for a, b in pairs:
        try:
            results.append({})
        except (ArithmeticError, ValueError, TypeError) as error:
            results.append(type(error).__name__)
    return results
"""


def show(expression, usual, lefts, rights):
    """Each expression gets code of its own, which has seen only the usual pair. It sees more of those between rows."""
    scope = {"math": math}
    exec(LOOP.format(expression), scope)
    pairs = [usual] * WARM + [pair for a in lefts for pair in [usual, *((a, b) for b in rights)]]
    print(expression, zlib.crc32(repr(scope["loop"](pairs)).encode()))


COMPARISONS = "(a < b, a <= b, a == b, a != b, a > b, 1 if a >= b else 0, 1 if not a < b else 0)"
BINARY = ["a + b", "a - b", "a * b", "a / b", "a // b", "a % b", "divmod(a, b)", "(min(a, b), max(a, b))", COMPARISONS]
ints, mixed = INTS + [True, False, 7, -7], FLOATS + INTS[::3] + [2**53 + 1, 2**63 - 1, 10**400, True]
for expression in BINARY + ["(a & b, a | b, a ^ b)", "a * b % 1000000007", "(a + b) // 2", "a * b - b * a"]:
    show(expression, (7, 3), ints, ints)
for expression in BINARY:
    show(expression, (7.5, 2.0), mixed, mixed)
    show(expression, (7, 2.0), mixed, mixed)
for expression in ["a << b", "a >> b", "a ** (b % 5)"]:
    show(expression, (7, 3), ints, COUNTS)
CONSTANTS = "(a // 2, a % 2, a // -1, a % -1, a // -8, a % -8, a // 10, a % 10, a % 2**32, a * 0, a + 0, a * 1, a ** 2)"
for expression in ["(-a, +a, abs(a), not a)", "int(a)", "float(a)", "round(a)", "math.floor(a)", "math.sqrt(a)", CONSTANTS]:
    show(expression, (7, 0), ints + FLOATS, [0])
    show(expression, (7.5, 0), FLOATS + ints, [0])
show("([10, 20, 30][a], 'abc'[a], (1, 2, 3)[a]) if -4 < a < 3 else [1, 2][a:b]", (1, 2), ints, [-1, 2**32, 2**64])


def counters():
    for edge in INTS:
        total = last = 0
        for last in range(edge - 40, edge + 40):
            total += last
        for back in range(edge + 40, edge - 40, -7):
            total ^= back
        for wide in range(-abs(edge), abs(edge) + 1, abs(edge) or 1):
            total -= wide
        down = edge + 30
        while down > edge - 30:
            down -= 1
        yield total, last, back, wide, down


def growing():
    a, b, product = 0, 1, -1
    for round in range(WARM + 100):
        if round >= WARM:
            a, b, product = b, a + b, product * 3
    return a, b, product


def identities():
    """A NaN is in a container only as the same object."""
    found = 0
    for round in range(WARM):
        value = inf * (round % 2)
        same, other, large = value, value + 0.0, round + 1000
        box, copy = [value, value, large], large
        found += (same in box) + 2 * (other in box) + 4 * (box[0] is box[1]) + 8 * (box[2] is copy is large)
        found += 16 * ((value,) == (same,)) + 32 * len({value, same, other}) + 128 * (same is other)
    return found


def outside():
    failures, row = 0, [1, 2, 3]
    for index in [0, -1] * WARM + INTS:
        try:
            row[index] += 1
        except IndexError:
            failures += 1
    return failures, row


print(zlib.crc32(repr(list(counters())).encode()), growing(), identities(), outside())
