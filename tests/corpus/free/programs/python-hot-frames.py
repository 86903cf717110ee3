# A loop that has run for long can still be looked into, written to and traced. Parts of this are new in Python 3.13.
# expect: AC
import gc, sys

WARM = 2000


def caller():
    return sys._getframe(2)


def loop(visit):
    total, real = 0, 0.5
    for round in range(WARM + 3):
        total += round
        if round == WARM:
            visit()
        real += total
    return total, real


def line_of(frame):
    return frame.f_lineno - frame.f_code.co_firstlineno


def check(name, found, expected):
    assert found == expected, (name, found)
    print(name)


seen = []
AT_VISIT, (TOTAL, REAL) = WARM * (WARM + 1) // 2, loop(lambda: None)
loop(lambda: seen.extend([line_of(caller()), caller().f_locals["total"], caller().f_locals["round"]]))
check("reading", seen, [5, AT_VISIT, WARM])

for value in 7, 2**70, 0.25, True:
    check("writing", loop(lambda: caller().f_locals.update({"total": value}))[0], value + 2 * WARM + 3)

seen = []
loop(lambda: seen.append(caller()))
check("a frame that outlives its call", (seen[0].f_locals["real"], line_of(seen[0])), (REAL, 7))


def through_a_kept_view():
    view, total, count = sys._getframe().f_locals, 0, 0
    for round in range(WARM):
        count += 1
        view["count"] += round
        total += view["count"] - count
    return total, count


check("a kept view", through_a_kept_view(), (0, AT_VISIT))


def traced(frame, event, argument):
    seen.append((event, line_of(frame), frame.f_locals["round"] - WARM))
    return traced


def start_tracing(frame, tracer):
    frame.f_trace = tracer
    sys.settrace(lambda *_: None)


seen = []
loop(lambda: start_tracing(caller(), traced))
sys.settrace(None)
LINES = [(6, 0), (2, 0), (3, 1), (4, 1), (6, 1), (2, 1), (3, 2), (4, 2), (6, 2), (2, 2), (7, 2)]
check("tracing", seen, [("line", *place) for place in LINES] + [("return", 7, 2)])


def jumping(frame, event, argument):
    frame.f_trace, frame.f_lineno = None, frame.f_code.co_firstlineno + 7


found = loop(lambda: start_tracing(caller(), jumping))
sys.settrace(None)
check("jumping", found[0], AT_VISIT)


def double(n):
    return abs(n) * 2


def calling(visit):
    for round in range(WARM + 2):
        if round == WARM:
            visit()
        double(round)


seen = []
calling(lambda: sys.setprofile(lambda frame, event, _: frame.f_code is double.__code__ and seen.append(event)))
sys.setprofile(None)
check("profiling", seen, ["call", "c_call", "c_return", "return"] * 2)

seen, monitoring = [], sys.monitoring
monitoring.use_tool_id(2, "test")
monitoring.register_callback(2, monitoring.events.PY_RETURN, lambda code, offset, value: seen.append(value))
calling(lambda: monitoring.set_local_events(2, double.__code__, monitoring.events.PY_RETURN))
check("monitoring", seen, [2 * WARM, 2 * WARM + 2])


def inner(n):
    half = n / 2
    return half // (WARM - n)


def outer():
    for round in range(WARM + 1):
        triple = round * 3
        inner(round)


try:
    outer()
except ZeroDivisionError as error:
    entries = [error.__traceback__.tb_next, error.__traceback__.tb_next.tb_next]
seen = [(line_of(entry.tb_frame), dict(entry.tb_frame.f_locals)) for entry in entries]
check("a traceback", seen, [(3, {"round": WARM, "triple": 3 * WARM}), (2, {"n": WARM, "half": WARM / 2})])
_, _, start, end = list(inner.__code__.co_positions())[entries[1].tb_lasti // 2]
check("its columns", (start, end), (11, 29))


def counting():
    total = 0
    for round in range(2 * WARM):
        total += round
        yield total


source = counting()
for round, total in enumerate(source):
    if round == WARM:
        seen = [line_of(source.gi_frame), source.gi_frame.f_locals["total"]]
        source.gi_frame.f_locals["total"] = -0.5
        break
check("a suspended generator", [*seen, next(source)], [4, AT_VISIT, WARM + 0.5])


def collecting():
    """Only this frame holds the cycles, some of them in the middle of an expression."""

    def cycle(n):
        made = [n]
        made.append(made)
        return made

    total = 0
    for round in range(WARM):
        kept = cycle(round)
        total += (cycle(1), gc.collect(0), kept)[0][1][0] + kept[1][0]
    return total


check("collecting", collecting(), AT_VISIT)
