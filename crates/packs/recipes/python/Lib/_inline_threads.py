"""Threads without threads: solutions start one only to get a larger stack, and here the main one is large enough.

A thread runs to its end inside `start`. A daemon or a timer, which is usually meant to wait, runs inside `join`.
"""

import _thread
import os
import sys

chosen_stack_size = 0


def stack_size(size: int = 0) -> int:
    global chosen_stack_size
    previous, chosen_stack_size = chosen_stack_size, size
    return previous


def excepthook(failure: _thread._ExceptHookArgs) -> None:
    if issubclass(failure.exc_type, SystemExit):
        return
    print(f"Exception in thread {failure.thread.name}:", file=sys.stderr)
    sys.modules["_launch"].report(failure.exc_type, failure.exc_value, failure.exc_traceback)
    # Natively, passing the memory limit ends the whole process.
    if issubclass(failure.exc_type, MemoryError):
        os._exit(1)


class Handle:
    """Stands in for the handle of a thread that has been started."""

    def __init__(self, thread: object, active: dict) -> None:
        self.thread, self.active, self.done = thread, active, False

    def is_done(self) -> bool:
        return self.done

    def join(self, timeout: float | None = None) -> None:
        thread, self.thread = self.thread, None
        if thread is None:
            return
        ident = _thread.get_ident()
        outer, self.active[ident] = self.active[ident], thread
        try:
            thread.run()
        except BaseException:
            thread._invoke_excepthook(thread)
        finally:
            self.active[ident], self.done = outer, True


def install(threading: dict) -> None:
    """Changes the namespace of the module `threading`."""

    def start(thread: object) -> None:
        if thread._started.is_set():
            raise RuntimeError("threads can only be started once")
        thread._started.set()
        thread._ident, thread._handle = id(thread), Handle(thread, threading["_active"])
        if not thread.daemon and not isinstance(thread, threading["Timer"]):
            thread._handle.join()

    threading["Thread"].start = start
    threading["stack_size"] = _thread.stack_size = stack_size
    threading["excepthook"] = threading["__excepthook__"] = excepthook
