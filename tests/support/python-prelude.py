# What every generated program begins with. None of it makes a cycle, so each `__del__` runs at a known time.
import builtins, gc, heapq, math, sys, weakref
from collections import defaultdict, deque
from fractions import Fraction
from math import inf, nan

log = []
g, h, z, depth = 1, 250, 0.5, 0
WATCHED = ("a", "b", "c", "x", "y", "g", "h", "z", "i0", "i1", "value")
REAL = dict(vars(builtins))
WEAK = []


def note(error):
    lines, entry = [], error.__traceback__
    while entry:
        lines.append(entry.tb_lineno)
        entry = entry.tb_next
    log.append((type(error).__name__, PORTABLE or str(error), len(lines), lines[:4], lines[-1]))


def seen(variables):
    return [(name, repr(variables[name])) for name in WATCHED if name in variables]


def look():
    frame = sys._getframe(1)
    log.append((frame.f_lineno, seen(frame.f_locals), seen(globals())))
    return 3


def meddle(name, value):
    sys._getframe(1).f_locals[name] = value
    return 5


def trace(events):
    def tracer(frame, event, argument):
        nonlocal events
        log.append((event, frame.f_lineno, seen(frame.f_locals)))
        events -= 1
        if events <= 0:
            sys.settrace(None)
        return sys.gettrace()

    sys._getframe(1).f_trace = tracer
    sys.settrace(tracer)


def profile(events):
    def profiler(frame, event, argument):
        nonlocal events
        log.append((event, frame.f_code.co_name, frame.f_lineno, seen(frame.f_locals)))
        events -= 1
        if events <= 0:
            sys.setprofile(None)

    sys.setprofile(profiler)


def watch(target):
    WEAK.append(weakref.ref(target, lambda _: log.append(("gone", sys._getframe(1).f_lineno, seen(globals())))))


def mix(first, second=2, /, third=3, *rest, scale=1, **named):
    return (first - second) * scale + third + len(rest) + sum(named.values())


def adder(total):
    def add(by):
        nonlocal total
        total = (total + by) % 2**61
        return total

    return add


def guarded(n):
    try:
        return 100 // n
    except ZeroDivisionError:
        return -1
    finally:
        bump()


def bump(by=1, *, times=1):
    global g
    g = (g + by * times) % 1000003
    return g


def dive(n):
    global depth
    depth = n
    return dive(n + 1) + 1


def ways(n):
    return 1 if n < 2 else ways(n - 1) + ways(n - 2)


def counting(n, step):
    global h
    total = 0
    try:
        for k in range(n):
            total += step
            h += 1
            sent = yield total
            if sent is not None:
                total = sent
        return total
    finally:
        log.append(("closed", total))


def relaying(n, step):
    yield (yield from counting(n, step))


class Dying(int):
    def __del__(self):
        global g
        log.append(("died", int.__repr__(self), seen(globals())))
        g = 77


class Odd(int):
    def __add__(self, other):
        global h
        h = 300
        return look()

    __radd__ = __mul__ = __rsub__ = __add__

    def __lt__(self, other):
        return bump() % 2


class Real(float):
    def __mul__(self, other):
        return float(look())


class Backwards(list):
    def __getitem__(self, index):
        return list.__getitem__(self, ~index)

    def append(self, item):
        self.insert(0, item)


class Counts(dict):
    def __missing__(self, key):
        return bump()


class Plain:
    shared = 7

    def __init__(self, p, q):
        self.p, self.q = p, q

    def __repr__(self):
        return f"{type(self).__name__}({self.p!r}, {self.q!r})"

    def step(self, by):
        self.p = (self.p + by) % 65537
        return self.p

    def __getitem__(self, index):
        return index + self.shared

    @staticmethod
    def twice(n):
        return n + n

    @classmethod
    def offset(cls, n):
        return cls.shared - n

    def __enter__(self):
        return bump()

    def __exit__(self, kind, error, entry):
        log.append((kind, g, sys._getframe(1).f_lineno))
        return kind is ZeroDivisionError


class Slotted:
    __slots__ = ("p", "q", "__weakref__")
    shared = 1 << 31
    __init__, __repr__, step, __getitem__ = Plain.__init__, Plain.__repr__, Plain.step, Plain.__getitem__
    __enter__, __exit__ = Plain.__enter__, Plain.__exit__
    twice, offset = vars(Plain)["twice"], vars(Plain)["offset"]


class Derived(Plain):
    @property
    def p(self):
        return self.kept + g

    @p.setter
    def p(self, value):
        self.kept = value
        bump()

    def step(self, by):
        return super().step(by) - 1


CLASSES = {kind: dict(vars(kind)) for kind in (Plain, Slotted, Derived)}
FUNCTIONS = {function: (function.__code__, function.__defaults__) for function in (bump, ways, mix)}


def finish(title):
    """Prints the log, and undoes what the part did to the definitions above."""
    global g, h, z, bump, ways, mix
    sys.settrace(None)
    sys.setprofile(None)
    vars(builtins).update(REAL)
    bump, ways, mix = FUNCTIONS
    for function, (function.__code__, function.__defaults__) in FUNCTIONS.items():
        function.__kwdefaults__ = {"times": 1} if function is bump else {"scale": 1}
    for kind, members in CLASSES.items():
        for name in ("step", "shared", "q", "__getitem__", "__getattr__", "__setattr__"):
            if name in members:
                setattr(kind, name, members[name])
            elif name in vars(kind):
                delattr(kind, name)
    for name in REAL.keys() & globals().keys():
        if not name.startswith("__"):
            del globals()[name]
    log.append((seen(globals()), depth))
    print(*map(ascii, log), f"end of {title}", sep="\n")
    g, h, z = 1, 250, 0.5
    log.clear()
