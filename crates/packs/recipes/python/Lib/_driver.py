"""Loads a student's file, and makes one call, or runs one snippet or test, on it."""

import json
import os
import sys
from types import CodeType, ModuleType

import _testing

FOLDER = "/usr/tests"
# A frame for the traceback of a call that never gets into the function, as with too few parameters.
CALL = compile("function(*arguments)", "<the call>", "eval")
ENCODER = json.JSONEncoder(allow_nan=False, ensure_ascii=False)


class Driver:
    def __init__(self, kind: str, token: str, path: str, detail: str) -> None:
        self.kind, self.token, self.path, self.detail = kind, token, path, detail
        # What cut the loading of the student's file short.
        self.interruption: BaseException | None = None

    def run(self, main: str, code: CodeType) -> None:
        self.name, self.main, self.code = main.rpartition("/")[2].partition(".")[0], main, code
        given = read(self.path)
        try:
            getattr(self, self.kind)(given)
        except (NameError, ImportError, AttributeError) as error:
            # What is missing may stand below the line at which loading stopped.
            raise (self.interruption or error) from None

    def load(self, harmless: tuple = (EOFError, SystemExit)) -> dict:
        """A leftover `input()` or `exit()` does no harm to what is defined above it."""
        module = sys.modules[self.name] = ModuleType(self.name)
        module.__file__ = self.main
        try:
            exec(self.code, vars(module))
        except harmless as error:
            self.interruption = error
        self.end_loading()
        return vars(module)

    def end_loading(self) -> None:
        sys.__stdout__.write(self.token + "\n")

    def report(self, word: str, text: str = "") -> None:
        write_result(f"{self.token} {word}\n{text}")

    def call(self, arguments: bytes) -> None:
        function = self.load((Exception, SystemExit)).get(self.detail)
        if callable(function):
            returned = eval(CALL, {"function": function, "arguments": json.loads(arguments.decode())})
            self.report("returned", as_json(returned))
        elif self.interruption:
            raise self.interruption
        else:
            self.report("missing")

    def snippet(self, source: bytes) -> None:
        names = self.load()
        names["__name__"] = "__main__"
        exec(compile(source, self.path, "exec"), names)

    def append(self, source: bytes) -> None:
        names = vars(sys.modules["__main__"])
        exec(self.code, names)
        exec(compile(source, self.path, "exec"), names)

    def test(self, source: bytes) -> None:
        code = compile(source, self.path, "exec")
        # A test that imports the file by itself may first want to stand in for `input`.
        is_wanted = self.name in code.co_names or self.detail == "doctest"
        students_names = self.load() if is_wanted else {}
        if not is_wanted:
            self.end_loading()
        sys.path.insert(0, FOLDER)
        try:
            _testing.run(load_tests(self.path, code), self.detail, students_names)
        except AssertionError as error:
            if not is_from_test(error):
                raise
            self.report("failed", str(error) or "An assertion of the test does not hold")
        else:
            self.report("passed")


def load_tests(path: str, code: CodeType) -> ModuleType:
    module = sys.modules["_tests"] = ModuleType("_tests")
    # Data files lie beside the student's.
    module.__file__ = path.removeprefix(FOLDER)
    module._check = _testing.check
    exec(code, vars(module))
    return module


def is_from_test(error: BaseException) -> bool:
    """An assertion in the student's own code is a crash."""
    entry, is_students = error.__traceback__, False
    while entry is not None:
        path = entry.tb_frame.f_code.co_filename
        if path.startswith(FOLDER) or not path.startswith(("/usr/", "<")):
            is_students = not path.startswith(FOLDER)
        entry = entry.tb_next
    return not is_students


def as_json(value: object) -> str:
    try:
        return ENCODER.encode(value)
    except (TypeError, ValueError):
        return repr(value)


def read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def write_result(text: str) -> None:
    file = os.open(FOLDER + "/result", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    os.write(file, text.encode(errors="backslashreplace"))
    os.close(file)
