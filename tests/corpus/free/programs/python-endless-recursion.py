# expect: RE
# shows: Stack overflow: RecursionError
import sys

sys.setrecursionlimit(300_000)


def down(n):
    return down(n + 1)


down(0)
