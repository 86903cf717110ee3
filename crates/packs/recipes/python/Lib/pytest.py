"""The part of pytest that plain tests use."""

import re
from collections import namedtuple
from collections.abc import Callable
from unittest import SkipTest

Row = namedtuple("Row", "values marks id")


class Mark:
    def __init__(self, name: str, *arguments: object, **options: object) -> None:
        self.name, self.arguments, self.options = name, arguments, options

    def __call__(self, *arguments: object, **options: object) -> object:
        if len(arguments) != 1 or options or not callable(arguments[0]):
            return Mark(self.name, *self.arguments, *arguments, **self.options, **options)
        marked = arguments[0]
        marked.pytestmark = [*marks_of(marked), self]
        return marked


class Marks:
    def __getattr__(self, name: str) -> Mark:
        return Mark(name)


mark = Marks()


def marks_of(marked: object) -> list[Mark]:
    marks = getattr(marked, "pytestmark", [])
    return [marks] if isinstance(marks, Mark) else list(marks)


def param(*values: object, marks: object = (), id: str | None = None) -> Row:
    return Row(values, [marks] if isinstance(marks, Mark) else list(marks), id)


def rows_of(function: Callable, owner: object) -> list[Row]:
    """Each set of arguments that a test is run with, by name."""
    marks = marks_of(function) + marks_of(owner)
    rows = [Row({}, marks, "")]
    for each in marks:
        if each.name == "parametrize":
            more = parameters(*each.arguments, **each.options)
            rows = [
                Row(row.values | other.values, row.marks + other.marks, f"{row.id}-{other.id}" if row.id else other.id)
                for row in rows
                for other in more
            ]
    return rows


def parameters(argnames: str | list, argvalues: list, ids: list | Callable | None = None) -> list[Row]:
    names = argnames.replace(",", " ").split() if isinstance(argnames, str) else argnames
    is_bare = isinstance(argnames, str) and len(names) == 1
    rows = []
    for index, given in enumerate(argvalues):
        row = given if isinstance(given, Row) else Row((given,) if is_bare else given, [], None)
        values = dict(zip(names, row.values, strict=True))
        stated = row.id or (ids[index] if ids and not callable(ids) else None)
        labels = (label(value, f"{name}{index}", ids) for name, value in values.items())
        rows.append(Row(values, row.marks, str(stated or "-".join(labels))))
    return rows


def label(value: object, otherwise: str, ids: object) -> str:
    value = (ids(value) if callable(ids) else None) or value
    return str(value) if isinstance(value, (str, int, float, type(None))) else otherwise


def fixture(function: Callable | None = None, *, name: str = "", autouse: bool = False, scope: str = "") -> Callable:
    """Each test has a process of its own, so the scope makes no difference."""
    if function is None:
        return lambda function: fixture(function, name=name, autouse=autouse)
    function.fixture = (name or function.__name__, autouse)
    return function


def fail(reason: str = "") -> None:
    raise AssertionError(reason)


def skip(reason: str = "") -> None:
    raise SkipTest(reason)


class raises:
    def __init__(self, expected: type | tuple, *call: object, match: str | None = None) -> None:
        self.expected, self.pattern = expected, match
        if call:
            with self:
                call[0](*call[1:])

    def __enter__(self) -> "raises":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: object) -> bool:
        if kind is None:
            kinds = self.expected if isinstance(self.expected, tuple) else (self.expected,)
            fail(f"{' or '.join(each.__name__ for each in kinds)} was not raised")
        self.type, self.value = kind, error
        return issubclass(kind, self.expected) and (self.pattern is None or self.match(self.pattern))

    def match(self, pattern: str) -> bool:
        if not re.search(pattern, str(self.value)):
            fail(f"The message of the {self.type.__name__} is {str(self.value)!r}, which does not match {pattern!r}")
        return True


class approx:
    __hash__ = None

    def __init__(self, expected: object, rel: float | None = None, abs: float | None = None, nan_ok: bool = False):
        self.expected, self.nan_ok = expected, nan_ok
        self.absolute = 1e-12 if abs is None else abs
        self.relative = rel if rel is not None else 1e-6 if abs is None else 0

    def __eq__(self, actual: object) -> bool:
        expected = self.expected
        if isinstance(expected, dict):
            has_keys = isinstance(actual, dict) and actual.keys() == expected.keys()
            return has_keys and all(self.is_close(actual[key], expected[key]) for key in expected)
        if isinstance(expected, (list, tuple)):
            has_length = hasattr(actual, "__len__") and len(actual) == len(expected)
            return has_length and all(map(self.is_close, actual, expected))
        return self.is_close(actual, expected)

    def is_close(self, actual: object, expected: object) -> bool:
        if actual == expected or (self.nan_ok and actual != actual and expected != expected):
            return True
        try:
            error = abs(actual - expected)
        except TypeError:
            return False
        return error < float("inf") and error <= max(self.absolute, self.relative * float(abs(expected)))

    def __repr__(self) -> str:
        return f"about {self.expected!r}"
