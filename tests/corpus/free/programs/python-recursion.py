# expect: AC
# shows: 1000000 100000 100000 freed
import functools, sys, threading

sys.setrecursionlimit(2 * 10**6)


def plain(n):
    return 0 if n == 0 else plain(n - 1) + 1


@functools.lru_cache(maxsize=None)
def cached(n):
    return 0 if n == 0 else cached(n - 1) + 1


def delegated(n):
    if n == 0:
        yield 0
    else:
        yield next(delegated(n - 1)) + 1


def main():
    chain = None
    for _ in range(500_000):
        chain = (chain,)
    del chain
    print(plain(10**6), cached(10**5), next(delegated(10**5)), "freed")


threading.stack_size(1 << 27)
threading.Thread(target=main).start()
