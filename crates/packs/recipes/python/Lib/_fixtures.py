"""Gives a pytest-style test the arguments that it asks for by name."""

import io
import os
import sys
from collections import namedtuple
from collections.abc import Callable, Iterator
from types import GeneratorType

Captured = namedtuple("Captured", "out err")


def parameters_of(function: Callable) -> tuple[str, ...]:
    """Those without a default. Each `mock.patch` that makes its own object fills in one of the first."""
    filled = hasattr(function, "__self__") + sum(
        not patch.attribute_name and patch.new is sys.modules["unittest.mock"].DEFAULT
        for patch in getattr(function, "patchings", ())
    )
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = function.__code__
    return code.co_varnames[filled : code.co_argcount - len(function.__defaults__ or ())]


class Capture:
    def __init__(self) -> None:
        self.streams = sys.stdout, sys.stderr = io.StringIO(), io.StringIO()

    def readouterr(self) -> Captured:
        captured = Captured(*(stream.getvalue() for stream in self.streams))
        for stream in self.streams:
            stream.seek(0)
            stream.truncate()
        return captured


class MonkeyPatch:
    """Each test has a process of its own, so nothing needs to be undone."""

    def setattr(self, target: object, *rest: object, raising: bool = True) -> None:
        if isinstance(target, str):
            first, *inner, name = target.split(".")
            target = __import__(first)
            for part in inner:
                target = getattr(target, part)
            rest = (name, *rest)
        setattr(target, *rest)

    def setitem(self, mapping: dict, key: object, value: object) -> None:
        mapping[key] = value

    def setenv(self, name: str, value: object) -> None:
        os.environ[name] = str(value)

    def chdir(self, path: object) -> None:
        os.chdir(path)


def capsys() -> Iterator[Capture]:
    streams, capture = (sys.stdout, sys.stderr), Capture()
    yield capture
    sys.stdout, sys.stderr = streams
    sys.stdout.write(capture.readouterr().out)


def tmp_path() -> object:
    from pathlib import Path

    os.makedirs("/tmp/test")
    return Path("/tmp/test")


BUILT_IN = {"capsys": capsys, "monkeypatch": lambda: MonkeyPatch(), "tmp_path": tmp_path}


class Fixtures:
    def __init__(self, holders: list, values: dict) -> None:
        self.values, self.unfinished = dict(values), []
        members = [getattr(holder, name) for holder in reversed(holders) for name in dir(holder) if name[:2] != "__"]
        # What a student's module stands in for has every attribute, so only a real tuple counts.
        own = [member for member in members if isinstance(getattr(member, "fixture", None), tuple)]
        self.known = BUILT_IN | {member.fixture[0]: member for member in own}
        self.automatic = [member.fixture[0] for member in own if member.fixture[1]]

    def call_test(self, function: Callable) -> object:
        for name in self.automatic:
            self.get(name)
        return self.call(function)

    def call(self, function: Callable) -> object:
        return function(**{name: self.get(name) for name in parameters_of(function)})

    def get(self, name: str) -> object:
        if name not in self.values:
            value = self.call(self.known[name])
            if isinstance(value, GeneratorType):
                self.unfinished.append(value)
                value = next(value)
            self.values[name] = value
        return self.values[name]

    def unknown_to(self, function: Callable) -> list[str]:
        """The names that it, or a fixture that it uses, asks for in vain."""
        names = list(parameters_of(function)) + self.automatic
        for name in names:
            if name in self.known and name not in self.values:
                names += [other for other in parameters_of(self.known[name]) if other not in names]
        return [name for name in names if name not in self.known and name not in self.values]

    def finish(self) -> None:
        while self.unfinished:
            next(self.unfinished.pop(), None)
