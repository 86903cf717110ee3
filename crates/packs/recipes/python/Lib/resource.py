"""The part of `resource` that solutions use to raise their stack limit or measure themselves.

Limits are remembered and have no effect: the judge's own are fixed.
"""

import collections
import time

error = OSError
RLIM_INFINITY = -1
RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_DATA, RLIMIT_STACK, RLIMIT_CORE = range(5)
RLIMIT_RSS, RLIMIT_NPROC, RLIMIT_NOFILE, RLIMIT_MEMLOCK, RLIMIT_AS = range(5, 10)
RUSAGE_CHILDREN, RUSAGE_SELF, RUSAGE_THREAD = range(-1, 2)

struct_rusage = collections.namedtuple("struct_rusage", "ru_utime ru_stime ru_maxrss")

_limits = {}


def getrlimit(resource: int) -> tuple[int, int]:
    return _limits.get(resource, (RLIM_INFINITY, RLIM_INFINITY))


def setrlimit(resource: int, limits: tuple[int, int]) -> None:
    soft, hard = limits
    _limits[resource] = (soft, hard)


def getrusage(who: int) -> struct_rusage:
    return struct_rusage(0.0 if who == RUSAGE_CHILDREN else time.process_time(), 0.0, 0)


def getpagesize() -> int:
    return 65536
