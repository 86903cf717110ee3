# Built-in containers and functions have short cuts. Each is used in the usual way, and then in one that it must refuse.
# expect: AC
# like native
import io, sys
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from heapq import heappop, heappush

WARM = 300
INF, NAN, BIG = float("inf"), float("nan"), 10**12


class Like:
    """Equal to a key that it is not."""

    def __init__(self, key): self.key = key
    def __hash__(self): return hash(self.key)
    def __eq__(self, other):
        print("compared with", other)
        return self.key == other
    def __lt__(self, other): return True
    def __gt__(self, other): return False
    def __repr__(self): return f"Like({self.key})"


class Loud:
    def __init__(self, name): self.name = name
    def __del__(self): print("freed", self.name, "after", counter)


def attempt(body, usual, *odd):
    """Each odd list of arguments meets code that has seen only the usual one."""
    for arguments in odd:
        names = dict(globals())
        exec(f"def run(a, b=None):\n    {body}", names)
        run, make = names["run"], compile(usual, "", "eval")
        for _ in range(WARM): run(*eval(make))
        try:
            print(body.split("\n")[-1].strip(), arguments, repr(run(*eval(arguments))))
        except Exception as error:
            print(arguments, type(error).__name__)


KEYS = ["{1.0: 5}, 1", "{True: 5}, 1", "{Like(1): 5}, 1", "{-1: 5, -2: 6}, -1", "{2**61: 5, 1: 6}, 1", "{1: 5}, 2**61",
        "{1: 5}, 1.0", "{1: 5}, []", "{}, 1", "defaultdict(list), 1", "defaultdict(str), 1", "defaultdict(None), 1"]
PAIRS = ["{(1.0, 2): 5}, (1, 2)", "{(Like(1), 2): 5}, (1, 2)", "{(1, 2): 5}, (1, [])", "{(-1, 'a'): 5}, (-2, 'a')",
         "{((((1,),),),): 5}, ((((1,),),),)", "{(True, None): 5}, (1, None)"]
for body in ["return a[b]", "return b in a", "return a.get(b, BIG + 1)", "a[b] = BIG + 1; return a"]:
    attempt(body, "{1: 5}, 1", *KEYS)
    attempt(body, "{(1, 2): 5}, (1, 2)", *PAIRS)
attempt("a[b] += 1; return a", "defaultdict(int), 1", "defaultdict(int), 2**59", "defaultdict(set), 1", "defaultdict(float), 1")
attempt("a.add(b); return b in a, len(a)", "{0}, 1", "{1.0}, 1", "{Like(1)}, 1", "{-2}, -1", "set(), {1}", "frozenset(), 1")
attempt("a.append(b + 1); return a.popleft(), a", "deque(), 1", "deque([5, 6], 2), 1", "deque([], 0), 1")
attempt("return a.pop(), a", "[1, 2, 3],", "[],", "[1],", "{1},", "list(range(9))[:2],")

attempt("return [x + y for x, y in zip(a, b)]", "[1, 2], [3, 4]", "[1], [3, 4]", "[iter([1, 2, 3])] * 2", "'ab', 'c\\xe9'")
attempt("return [i * x for i, x in enumerate(a, b)]", "[1, 2], 0", "[1, 2, 3], 2**31 - 2", "[1, 2], 2**64", "(), 0")
attempt("for k, v in a.items(): b(a, k)", "{1: 2, 3: 4}, dict.get", "{1: 2, 3: 4}, dict.pop",
        "{1: 2, 3: 4}, lambda a, k: a.__setitem__(k + 9, a.pop(k))")
attempt("for k in a: b(a, k)", "{1, 2}, set.__contains__", "{1, 2}, set.remove")
attempt("for x in a: pass\n    b.append(1); return list(a)", "iter([1]), []", "(lambda row: (iter(row), row))([1])")
attempt("return [i for i in range(a, -a, b)]", "2, -1", "2, 0", "2**30 - 1, 1 - 2**30", "2**40, -2**40", "True, -1")

attempt("return max(a, b) is a, min(a, b + 0) is a", "BIG + 1, BIG", "BIG + 1, BIG + 1", "1.5, 1", "NAN, 1", "1, NAN", "True, 1")
attempt("x = y = a + b; z = x; return x is y is z, x is a + b", "BIG, 1", "BIG, 2", "1, 2", "0.5, 2")
attempt("return [min(x + b, 9) * -1 for x in a]", "[INF, 0], 1", "[-1, -1.0], 1", "[-2**53, INF], -1", "[NAN, True], 1")
attempt("return [x < b for x in a]", "[INF, 0], 1", "[2**53 + 1, 2.0**53], 2**53 + 1", "[2**53 + 1], 2.0**53 + 2")

counter = 0
attempt("global counter\n    a = a or globals()\n    for counter in range(99): seen = a['counter'] + counter\n    return seen",
        "{'counter': 1},", "None,")
for counter in range(3000):
    row = [(counter, [Loud(counter) if counter % 1400 == 1399 else str(counter)])]
    row[0] = None

VALUES = [1, -1, 2**40, 2**70, 0.5, -0.0, 0, True, NAN, INF, "a", "ab", "abcdefghij", "abcdefghik", "\xe9", "", None, Like(1)]
for wrap in [lambda v: v, lambda v: (1, v), lambda v: [[(v,)], 2], lambda v: ((((v,),),),)]:
    for left in VALUES[:-1]:
        line = ""
        for right in VALUES[:-1]:
            for compare in [lambda a, b: a < b, lambda a, b: a == b, lambda a, b: a >= b]:
                try: line += str(int(compare(wrap(left), wrap(right))))
                except TypeError: line += "-"
        print(line)
ordered, heap = sorted([(n % 3, n / 2, str(n)) for n in range(9)] + [(1, 2**70, ""), (1,)]), []
for each in ordered[::-1]: heappush(heap, each)
print(ordered, [heappop(heap) for _ in ordered] == ordered)
print([find([1, 2, 2.0, 2, 2**70], key) for find in (bisect_left, bisect_right) for key in (0, 2, 2.5, 2**70, Like(1))])

for text in ["0", "-0", "007", "-12\n", "9" * 18, "9" * 19, "", "-", "\n", "-\n", "1_0", " 1", "+1", "1\n\n", "1.0", "\u0663"]:
    try: print(int(text), end=" ")
    except ValueError: print("refused", end=" ")
print([str(sign * (10**n + step)) for n in (0, 1, 9, 17, 18, 19) for step in (-1, 0) for sign in (1, -1)], 2**60 - 1)
print([pow(a, b, m) for a in (-3, 0, 2**59) for b in (0, 2**59) for m in (1, -7, 2**32 - 1, 2**32 + 1)], pow(3, -1, 7))

real = sys.stdin, sys.stdout
sys.stdin, sys.stdout = (io.TextIOWrapper(io.BytesIO(content)) for content in (b"one\ntwo\n", b""))
first = input("first? ")
asked = sys.stdout.buffer.getvalue()
sys.stdin.readline, sys.stdout.write = lambda: "replaced\n", lambda text: real[1].write(text.upper())
second = input("second? ")
sys.stdin, sys.stdout = real
print(first, asked, second)
