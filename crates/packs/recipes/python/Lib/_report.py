"""Prints an uncaught exception with only the program's own frames."""

import sys
from _collections_abc import Iterator

from _launch import LIBRARY

# Formatting a frame is slow, and must not turn a runaway recursion into a time limit.
MOST_FRAMES = 20

# Holding on to the frames that are left out saves the time of freeing them.
dropped = []


def uncaught(error: BaseException) -> None:
    left_out = trim(error)
    if isinstance(error, MemoryError):
        # There may be no room to import anything.
        for entry in entries(error):
            print(f'  File "{entry.tb_frame.f_code.co_filename}", line {entry.tb_lineno}', file=sys.stderr)
        print("MemoryError", file=sys.stderr)
        return
    import traceback

    seen, chain = {id(error)}, [error]
    for each in chain:
        members = each.exceptions if isinstance(each, BaseExceptionGroup) else ()
        for other in (each.__cause__, each.__context__, *members):
            if other is not None and id(other) not in seen:
                seen.add(id(other))
                chain.append(other)
                trim(other)
    if left_out:
        print(f"({left_out} earlier calls are not shown)", file=sys.stderr)
    traceback.print_exception(error)


def entries(error: BaseException) -> Iterator:
    entry = error.__traceback__
    while entry is not None:
        yield entry
        entry = entry.tb_next


def trim(error: BaseException) -> int:
    """Keeps the innermost of the program's frames. Returns how many earlier calls that leaves out."""
    every = list(entries(error))
    dropped.append(every)
    kept, count = None, 0
    while every and count < MOST_FRAMES:
        entry = every.pop()
        if not entry.tb_frame.f_code.co_filename.startswith(LIBRARY):
            entry.tb_next, kept = kept, entry
            count += 1
    error.__traceback__ = kept
    return len(every)
