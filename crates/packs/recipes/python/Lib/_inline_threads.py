"""Threads without threads: solutions start one only to get a larger stack, and here the main one is large enough.

A thread runs to its end inside `start`, and a timer inside `join`. A daemon runs when the program would otherwise wait:
in `join`, before it reads its input, or for an event or a queue.
"""

import _thread
import os
import sys
import time
from _collections_abc import Callable

# A daemon that sleeps for longer than this without writing is a watchdog, and is never woken. The judge has its own limits.
LONGEST_NAP_SECONDS = 1.0

chosen_stack_size = 0
# The daemons that have been started and have not ended, and the one of them that is running unasked.
daemons: list["Handle"] = []
in_background: "Handle | None" = None
# What the program is waiting for meanwhile, if not for its input.
awaited: "Waiter | None" = None
real_sleep = time.sleep


class Suspended(BaseException):
    """Leaves a daemon, which can later be started anew if it has done nothing but wait."""

    def __init__(self, can_restart: bool) -> None:
        self.can_restart = can_restart


def stack_size(size: int = 0) -> int:
    global chosen_stack_size
    previous, chosen_stack_size = chosen_stack_size, size
    return previous


def excepthook(failure: _thread._ExceptHookArgs) -> None:
    if issubclass(failure.exc_type, SystemExit):
        return
    launch = sys.modules["_launch"]
    if launch.watch:
        launch.watch.failed(failure.exc_value)
    print(f"Exception in thread {failure.thread.name}:", file=sys.stderr)
    launch.report(failure.exc_type, failure.exc_value, failure.exc_traceback)
    # Natively, passing the memory limit ends the whole process.
    if issubclass(failure.exc_type, MemoryError):
        os._exit(1)


class Handle:
    """Stands in for the handle of a thread that has been started."""

    def __init__(self, thread: object, active: dict) -> None:
        self.thread, self.active, self.done = thread, active, False
        self.slept = 0.0

    def is_done(self) -> bool:
        return self.done

    def join(self, timeout: float | None = None) -> None:
        thread, self.thread = self.thread, None
        if thread is None:
            return
        ident = _thread.get_ident()
        outer, self.active[ident] = self.active[ident], thread
        work = {name: vars(thread)[name] for name in ("_target", "_args", "_kwargs") if name in vars(thread)}
        try:
            thread.run()
        except Suspended as suspended:
            vars(thread).update(work)
            self.thread = thread if suspended.can_restart else None
        except BaseException:
            thread._invoke_excepthook(thread)
        finally:
            self.active[ident], self.done = outer, self.thread is None


def run_daemons(waiter: "Waiter | None" = None) -> None:
    global in_background, awaited
    if in_background is not None:
        return
    awaited = waiter
    try:
        for in_background in daemons:
            in_background.join()
    finally:
        in_background = None
        daemons[:] = [daemon for daemon in daemons if not daemon.done]


def after_daemons(read: Callable) -> Callable:
    def wrapped(*arguments: object) -> object:
        # A daemon that reads for the program must give way once it has passed something on.
        if in_background is not None and awaited is not None and not awaited.is_held:
            if is_at_first_call():
                raise Suspended(can_restart=True)
            if not sys.__stdin__.seekable():
                give_up()
        run_daemons()
        return read(*arguments)

    return wrapped


def noting_writes(write: Callable) -> Callable:
    def wrapped(data: bytes) -> int:
        if in_background is not None:
            in_background.slept = 0.0
        return write(data)

    return wrapped


def give_up() -> None:
    print("Threads that wait for each other are not supported.", file=sys.stderr, flush=True)
    os.abort()


def sleep(seconds: float) -> None:
    if in_background is not None:
        in_background.slept += seconds
        if in_background.slept > LONGEST_NAP_SECONDS:
            raise Suspended(can_restart=False)
    real_sleep(seconds)


def is_at_first_call() -> bool:
    """Whether the running daemon waits in the first call of its function, as at the top of `while True: queue.get()`."""
    import dis

    frame, outermost = sys._getframe(), None
    while frame.f_code is not Handle.join.__code__:
        if not frame.f_code.co_filename.startswith(sys.modules["_launch"].LIBRARY):
            outermost = frame
        frame = frame.f_back
    if outermost is None:
        return False
    earlier = (each.opname for each in dis.get_instructions(outermost.f_code) if each.offset < outermost.f_lasti)
    return not any(name.startswith(("CALL", "STORE", "FOR_ITER")) for name in earlier)


class Waiter:
    """The lock on which a condition waits. Only a daemon could release it meanwhile."""

    def __init__(self) -> None:
        self.is_held = False

    def release(self) -> None:
        self.is_held = False

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self.is_held and blocking:
            self.wait(timeout)
        was_free, self.is_held = not self.is_held, True
        return was_free

    def wait(self, timeout: float) -> None:
        if in_background is not None and is_at_first_call():
            raise Suspended(can_restart=True)
        run_daemons(self)
        if self.is_held and timeout < 0:
            give_up()
        if self.is_held:
            sleep(timeout)


def watch_for_waits() -> None:
    if time.sleep is sleep:
        return
    os.read, time.sleep = after_daemons(os.read), sleep
    # The program may have imported it by name.
    main = vars(sys.modules["__main__"])
    main.update({name: sleep for name, value in main.items() if value is real_sleep})
    reader, writer = (getattr(stream.buffer, "raw", None) for stream in (sys.__stdin__, sys.__stdout__))
    if reader is not None:
        reader.readinto, reader.readall = after_daemons(reader.readinto), after_daemons(reader.readall)
    if writer is not None:
        writer.write = noting_writes(writer.write)


def install(threading: dict) -> None:
    """Changes the namespace of the module `threading`."""

    def start(thread: object) -> None:
        if thread._started.is_set():
            raise RuntimeError("threads can only be started once")
        thread._started.set()
        thread._ident, thread._handle = id(thread), Handle(thread, threading["_active"])
        if isinstance(thread, threading["Timer"]):
            return
        if thread.daemon:
            daemons.append(thread._handle)
            watch_for_waits()
        else:
            thread._handle.join()

    threading["Thread"].start = start
    threading["_allocate_lock"] = Waiter
    threading["stack_size"] = _thread.stack_size = stack_size
    threading["excepthook"] = threading["__excepthook__"] = excepthook
