# What a loop has seen for thousands of rounds changes in the next one.
# expect: AC
# like native
import builtins, sys, weakref

WARM = 2000
SETUP = """
class Point:
    shared = 1
    def __init__(self, x): self.x = x
    def get(self): return self.x
class Other(Point):
    def get(self): return -1
class Slots:
    __slots__ = ("x",)
class Wide(int):
    def __add__(self, other): return 5
    def __radd__(self, other): return 6
class Row(list):
    def __getitem__(self, index): return 9
class Table(dict):
    def __missing__(self, key): return 8
def scale(n, by=2, *, plus=0): return n * by + plus
def adder(total):
    def add(): return total
    return add
point, slots, add, row, table, text, step = Point(3), Slots(), adder(4), [1, 2, 3], {0: 1}, "abc", 1
slots.x = 2
"""
LOOP = """
total = 0
for round in range(WARM + 3):
    if round == WARM:
        change()
    total = total + ({})
"""
CHANGES = {
    "round + step": ["step = 2.5", "step = 2**63", "step = Wide(1)", "step = True", "del step", "total = Wide(0)"],
    "len(row) + abs(step)": ["len = lambda v: 7", "builtins.abs = lambda v: 7", "row.clear()", "del builtins.abs"],
    "row[2]": ["row.pop()", "row += [0] * 999; row[2] = 5", "row = Row(row)", "row = (4, 5, 6)", "row[2] = 0.5"],
    "table[0]": ["table.clear()", "table = Table()", "table[0.0] = 5", "table.update(dict.fromkeys(range(99), 2))"],
    "ord(text[1])": ["text = 'a\\xe9'", "text = 'a\\u6f22'", "text = 'a\\U0001f600'", "text = 'a'", "text = b'ab'"],
    "point.x + point.shared": [
        "del point.x", "Point.x = property(lambda self: 7)", "point.shared = 5", "Point.shared = 6", "vars(point)['x'] = 8",
        "point.__dict__ = {'y': 0, 'x': 9}", "Point.__getattribute__ = lambda self, name: 2",
        "[setattr(point, f'n{k}', k) for k in range(50)]; point.x = 0",
    ],
    "point.get()": ["point.get = lambda: 7", "Point.get = lambda self: 8", "point.__class__ = Other", "del Point.get"],
    "Point(round).x": ["Point.__init__ = lambda self, x: 0", "Point.__new__ = lambda kind, x: slots", "Point.x = 4"],
    "slots.x": ["del slots.x", "Slots.x = 7", "slots = point"],
    "scale(round) + scale(1, plus=2) + scale(by=3, n=1)": [
        "scale.__defaults__ = (5,)", "scale.__defaults__ = None", "scale.__kwdefaults__['plus'] = 4",
        "scale.__code__ = (lambda by, n, *, plus: n).__code__", "scale = lambda *a, **k: 1",
    ],
    "add()": ["add.__closure__[0].cell_contents = 9", "del add.__closure__[0].cell_contents", "add = adder(0.5)"],
}


def changed(expression, change, is_in_function):
    scope, real_abs = {"WARM": WARM, "builtins": builtins}, abs
    exec(SETUP, scope)
    scope["change"] = lambda: exec(change, scope)
    loop = LOOP.format(expression)
    if is_in_function:
        loop = "def loop():" + loop.replace("\n", "\n    ") + "return total\ntotal = loop()"
    try:
        exec(loop, scope)
        return scope["total"]
    except Exception as error:
        return type(error).__name__, error.__traceback__.tb_next.tb_lineno, scope.get("round"), scope.get("total")
    finally:
        builtins.abs = real_abs


for expression, changes in CHANGES.items():
    print(*(changed(expression, change, place) for change in changes for place in (False, True)))


def walking():
    items, seen = list(range(WARM + 9)), 0
    for item in items:
        seen += item
        if item == WARM:
            del items[:3]
        elif item == WARM + 5:
            items.extend([0.5] * 5000)
    table = dict.fromkeys(range(WARM + 9))
    try:
        for key in table:
            if key == WARM:
                table[-1] = None
    except RuntimeError:
        return seen, key


def unbound():
    value = 0
    try:
        for round in range(WARM + 2):
            value += round
            if round == WARM:
                del value
    except UnboundLocalError:
        return round, sorted(locals())


def lifetimes():
    """An object dies at the store that drops its last reference."""
    events, clock = [], 0

    class Mortal:
        def __del__(self):
            events.append(clock)

    box = [None]
    for round in range(WARM):
        held = box[0] = Mortal()
        weak = weakref.ref(held)
        clock += 1
        held = round
        clock += weak() is not None
        box[0] = 0.5
        clock += weak() is None
        Mortal()
        clock += 1
    return len(events), sum(events), events[-2:]


def generators():
    events = []

    def summing():
        total = 0
        try:
            while True:
                try:
                    total += (yield total) or 1
                except KeyError:
                    total = -total
        finally:
            events.append(total)

    def relaying():
        yield from summing()

    for source in summing(), relaying():
        for round, total in enumerate(source):
            if round == WARM:
                events += source.send(2**63), source.throw(KeyError), source.send(0.5)
                source.close()
    return events


def leaving():
    total = 0
    for round in range(WARM + 9):
        try:
            if round % 3 == 0:
                continue
            total += 10 // (WARM + 2 - round)
        except ZeroDivisionError:
            return total, sys.exc_info()[2].tb_lineno
        finally:
            total += sys.exc_info()[0] is None


def depths():
    """The limit is met at the same depth, however often the function has run."""
    deepest = 0

    def dive(depth, stop):
        nonlocal deepest
        deepest = depth
        return 0 if depth == stop else dive(depth + 1, stop) + 1

    for limit in 1000, 1000, 1000, 50, 100_000:
        sys.setrecursionlimit(limit)
        try:
            dive(0, -1)
        except RecursionError:
            pass
        print(limit - deepest, dive(0, limit - 9), end=" ")


print(walking(), unbound(), lifetimes(), generators(), leaving())
depths()
print()
