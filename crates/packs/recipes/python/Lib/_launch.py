"""What happens before and after a program's own code."""

import _io
import _judge
import atexit
import builtins
import marshal
import os
import sys

LIBRARY = sys.path[0]
# Where the judge puts those of a site.
SITE_LIBRARIES = "/usr/libraries"

# Imported before the snapshot, so they cost a solution nothing. Each one makes every case slower to start in a browser.
PRELOADED = """
array bisect cmath collections collections.abc copy decimal fractions functools gc heapq itertools math operator queue
random re resource string threading time typing
"""
# What unittest imports and a test that passes does not need.
IMPORTED_ON_USE = "argparse difflib pprint signal traceback"

DRIVE = compile('globals().pop("__drive__")()', LIBRARY + "/_launch.py", "exec")

# By file name, the modules that a file beside the program would hide if they were not already imported.
hideable: dict[str, list[str]] = {}
# The module `_watch`, in a run that the judge watches.
watch = None


def preload() -> None:
    import _sitebuiltins
    import gc

    builtins.exit = _sitebuiltins.Quitter("exit", "end of input")
    builtins.quit = _sitebuiltins.Quitter("quit", "end of input")
    sys.excepthook = report
    always_there = set(sys.modules).union(sys.builtin_module_names)
    for name in PRELOADED.split():
        __import__(name)
    preload_driver()
    for name in sys.modules.keys() - always_there:
        hideable.setdefault(name.partition(".")[0] + ".py", []).append(name)
    sys.path.append(SITE_LIBRARIES)
    # The first call makes all the classes of the syntax tree.
    compile("0", "", "exec")
    gc.collect()
    gc.freeze()


class ImportedOnUse(type(sys)):
    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(__import__(self.__name__), name)


def preload_driver() -> None:
    """So that a call or a test costs little more than a plain case."""
    global driver_module
    names = [name for name in IMPORTED_ON_USE.split() if name not in sys.modules]
    sys.modules.update({name: ImportedOnUse(name) for name in names})
    # `assertRaises` calls this, only to free memory sooner.
    sys.modules["traceback"].clear_frames = lambda entry: None
    import _driver as driver_module

    for name in names:
        del sys.modules[name]


def accelerate(namespace: dict, module: str) -> None:
    """Replaces functions by those of a C module, keeping the originals for indices that need more than 32 bits."""
    for name, fast in vars(__import__(module)).items():
        if not name.startswith("_"):
            namespace[name] = _judge.either(fast, namespace[name])


def begin(arguments: list[str], recompiles: bool = False) -> object:
    """The code to run as `__main__`."""
    global watch
    if arguments[0] == "--watch":
        watch = __import__("_watch")
        return begin(arguments[1:], watch.start())
    if arguments[0] == "--check":
        os._exit(check(arguments[1], arguments[2:]))
    if arguments[0] == "--list-tests":
        os._exit(__import__("_lister").main(arguments[1], arguments[2:]))
    if arguments[0] == "--driver":
        driver, program = driver_module.Driver(*arguments[1:5]), arguments[5:]
        code = begin(program, recompiles)
        sys.modules["__main__"].__drive__ = lambda: driver.run(program[0], code)
        return DRIVE
    sys.argv = arguments
    # The snapshot holds the state that it was given at import.
    sys.modules["random"].seed()
    path = arguments[0]
    folder = "/" + path.rpartition("/")[0]
    sys.path.insert(0, folder)
    for file in os.listdir(folder):
        if file in hideable and file != path:
            for name in hideable[file]:
                del sys.modules[name]
    if os.isatty(1):
        sys.stdout.reconfigure(line_buffering=True)
    sys.modules["__main__"].__file__ = path
    if recompiles:
        # Marked code would leave its compiled form at every line.
        _judge.compile_when("never")
        return compile_file(path)
    with _io.FileIO(path + "c") as bytecode:
        return marshal.loads(bytecode.readall())


def compile_file(path: str) -> object:
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec", dont_inherit=True, optimize=0)


def check(main: str, sources: list[str]) -> int:
    """Compiles every source, and leaves the bytecode of `main` beside it. Returns the exit status."""
    for path in dict.fromkeys([main, *sources]):
        try:
            code = compile_file(path)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            report(type(error), error, None)
            return 1
        if path == main:
            with open(path + "c", "wb") as bytecode:
                marshal.dump(code, bytecode)
    return 0


def report(kind: type, error: BaseException, traceback: object) -> None:
    # The program's own files must not stand in for the modules that this needs.
    path, sys.path = sys.path, [LIBRARY]
    try:
        import _report

        _report.uncaught(error)
    finally:
        sys.path = path


def end(error: BaseException | None) -> int:
    """Does what Python does at exit, short of freeing memory. Returns the exit status."""
    if watch:
        watch.ended(error)
    status = 0 if error is None else status_after(error)
    atexit._run_exitfuncs()
    flushed = flush_standard_streams()
    if dying := _judge.finalizable():
        finalize(dying)
    return status if flushed else 120


def status_after(error: BaseException) -> int:
    if not isinstance(error, SystemExit):
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    if error.code is None or isinstance(error.code, int):
        return (error.code or 0) & 255
    print(error.code, file=sys.stderr)
    return 1


def flush_standard_streams() -> bool:
    flushed = flush(sys.stdout)
    flush(sys.stderr)
    if sys.stdout is not sys.__stdout__:
        flush(sys.__stdout__)
    return flushed


def flush(stream: object) -> bool:
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    except Exception:
        return False
    return True


def finalize(objects: list) -> None:
    """Files go last, since the others may write to them. Built-in ones stay open under those that wrap them."""
    files = []
    for each in objects:
        if isinstance(each, _io._IOBase):
            files.append(each)
        else:
            _judge.finalize(each)
    flush_standard_streams()
    for file in reversed(files):
        flush(file)
        if type(file).__module__ != "_io":
            _judge.finalize(file)
