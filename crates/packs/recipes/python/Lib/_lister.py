"""Lists the tests in a file. The student's modules are not there, so something stands in for them."""

import ast
import importlib.util
import json
import os
import sys
import textwrap
import traceback
import unittest
from collections.abc import Callable, Iterator
from types import ModuleType

import _driver
import pytest
from _driver import FOLDER
from _extract import Extractor, first_line, imports_in, is_fixture, is_test
from _fixtures import BUILT_IN, Fixtures


class Mistake(Exception):
    """Its arguments are a line of the file and the reason."""


class Anything:
    def itself(self, *arguments: object, **options: object) -> "Anything":
        return self

    __call__ = __getitem__ = __neg__ = __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = itself
    __truediv__ = __rtruediv__ = __floordiv__ = __mod__ = __or__ = __ror__ = itself

    def __getattr__(self, name: str) -> "Anything":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator:
        return iter(())

    def __mro_entries__(self, bases: tuple) -> tuple:
        return ()


def main(name: str, students_files: list[str]) -> int:
    path = f"{FOLDER}/{name}"
    try:
        _driver.write_result(json.dumps(Lister(path, students_files).listing()))
        return 0
    except Mistake as mistake:
        line, reason = mistake.args
    except SyntaxError as error:
        name, line, reason = os.path.basename(error.filename or name), error.lineno, error.msg
    except BaseException as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
        line, reason = (lines or [1])[-1], f"{type(error).__name__}: {error}"
    _driver.write_result(f"{name}:{line}: {reason}")
    return 1


class Lister:
    def __init__(self, path: str, students_files: list[str]) -> None:
        self.path, self.text = path, _driver.read(path).decode()
        self.lines = self.text.split("\n")
        self.students = {name.partition("/")[0].partition(".")[0] for name in students_files}
        self.helpers = {name[:-3] for name in os.listdir(FOLDER) if name.endswith(".py")}
        sys.path[:0] = [FOLDER, "/"]

    def listing(self) -> dict:
        if not self.path.endswith(".py"):
            stem = os.path.basename(self.path).rpartition(".")[0]
            return {"tests": self.doctests([(stem, self.text, 1)]), "imports": []}
        tree = ast.parse(self.text, self.path)
        tests, imports = self.doctests(docstrings_in(tree)), []
        if any(map(is_test, ast.walk(tree))):
            check_definitions(tree)
            imports = self.stand_in_for_student(tree)
            tests += self.tests_in(tree)
        return {"tests": sorted(tests, key=lambda test: test["line"]), "imports": imports}

    def with_helpers(self, tree: ast.AST) -> tuple[dict[str, int], list[str]]:
        """What a tree imports, by itself or through helpers, with the line. Then the files of those helpers."""
        imported, helpers = list(imports_in(tree)), []
        for module, line in imported:
            if module in self.helpers and module + ".py" not in helpers:
                helpers.append(module + ".py")
                helper = ast.parse(_driver.read(f"{FOLDER}/{module}.py"), module + ".py")
                imported += [(other, line) for other, _ in imports_in(helper)]
        return dict(reversed(imported)), helpers

    def stand_in_for_student(self, tree: ast.AST) -> list[tuple[str, int]]:
        found = []
        for module, line in self.with_helpers(tree)[0].items():
            top = module.partition(".")[0]
            if top in self.students or not importlib.util.find_spec(top):
                self.students.add(top)
                found.append((top, line))
                for name in {top, module}:
                    sys.modules[name] = ModuleType(name)
                    sys.modules[name].__getattr__ = Anything().__getattr__
        return found

    def tests_in(self, tree: ast.Module) -> list[dict]:
        module = _driver.load_tests(self.path, compile(tree, self.path, "exec"))
        extractor, tests = Extractor(tree, self.students), []
        for owner_name, name, function, rows in discover(module):
            definition = unwrapped(function).__code__
            line = definition.co_firstlineno if definition.co_filename == self.path else 1
            own_tree, own_node = extractor.only(owner_name, name, line)
            shared = {
                "line": line,
                "source": ast.unparse(own_tree) + "\n",
                "excerpt": "\n".join(map(self.lines_of, [*set_ups_in(own_tree), own_node])) if own_node else name,
                "helpers": self.with_helpers(own_tree)[1],
            }
            full_name = f"{owner_name}.{name}" if owner_name else name
            tests += [{"name": full_name + suffix, "selector": selector, **shared} for suffix, selector in rows]
        return tests

    def lines_of(self, node: ast.AST) -> str:
        return textwrap.dedent("\n".join(self.lines[first_line(node) - 1 : node.end_lineno])) + "\n"

    def doctests(self, docstrings: Iterator[tuple[str, str, int]]) -> list[dict]:
        tests = []
        for name, text, line in docstrings:
            if ">>>" in text and (examples := examples_in(name, text, line)):
                excerpt = "".join(prompted(source) + wanted for source, wanted, _, _ in examples)
                test = {"name": name, "line": line, "selector": "doctest", "helpers": []}
                tests.append({**test, "source": f"EXAMPLES = {examples!r}\n", "excerpt": excerpt})
        return tests


def check_definitions(scope: ast.Module | ast.ClassDef) -> None:
    """Python would take these slips without a word, and a wrong program would pass."""
    names = set()
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            check_definitions(node)
        elif is_test(node):
            if node.name in names:
                raise Mistake(node.lineno, f"an earlier test is also called {node.name}, and would never run")
            names.add(node.name)
            if isinstance(last := node.body[-1], ast.Return) and isinstance(last.value, ast.Compare):
                raise Mistake(last.lineno, "what a test returns is not checked; use `assert`")


def set_ups_in(tree: ast.Module) -> list[ast.FunctionDef]:
    """A test cannot be understood without them."""
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return [node for node in functions if node.name.startswith(("setUp", "setup_")) or is_fixture(node)]


def docstrings_in(node: ast.AST, name: str = "") -> Iterator[tuple[str, str, int]]:
    if text := ast.get_docstring(node, clean=False):
        yield name or "module", text, node.body[0].lineno
    for inner in node.body:
        if isinstance(inner, ast.FunctionDef | ast.ClassDef):
            yield from docstrings_in(inner, f"{name}.{inner.name}" if name else inner.name)


def examples_in(name: str, text: str, line: int) -> list[tuple]:
    import doctest

    try:
        examples = doctest.DocTestParser().get_examples(text, name)
    except ValueError as error:
        raise Mistake(line, str(error)) from None
    for example in examples:
        try:
            compile(example.source, name, "single")
        except SyntaxError as error:
            if example.exc_msg is None:
                raise Mistake(line + example.lineno, error.msg) from None
    flags = lambda example: sum(flag for flag, is_on in example.options.items() if is_on)
    return [(each.source, each.want, each.exc_msg, flags(each)) for each in examples if not flags(each) & doctest.SKIP]


def prompted(source: str) -> str:
    return ">>> " + source.rstrip("\n").replace("\n", "\n... ") + "\n"


def unwrapped(function: Callable) -> Callable:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return function


def is_runnable(name: str, member: object) -> bool:
    return name.startswith("test") and hasattr(member, "__code__") and not hasattr(member, "fixture")


def discover(module: ModuleType) -> Iterator[tuple[str, str, Callable, list[tuple[str, str]]]]:
    """Each test's class, name and function, and for each of its rows what the name ends in and the selector."""
    for name, member in list(vars(module).items()):
        if is_runnable(name, member):
            yield "", name, member, rows_of(module, module, f"- {name}", member)
        elif isinstance(member, type) and issubclass(member, unittest.TestCase):
            for method in dir(member):
                function = getattr(member, method)
                is_skipped = any(getattr(each, "__unittest_skip__", False) for each in (member, function))
                if is_runnable(method, function) and not is_skipped and not is_left_out(pytest.marks_of(function)):
                    yield name, method, function, [("", f"unittest {name} {method}")]
        elif isinstance(member, type) and name.startswith("Test"):
            for method in dir(member):
                if is_runnable(method, getattr(member, method)):
                    owner = member()
                    rows = rows_of(module, owner, f"{name} {method}", getattr(owner, method))
                    yield name, method, getattr(member, method), rows


def is_left_out(marks: list) -> bool:
    holds = lambda mark: mark.options.get("condition", (*mark.arguments, True)[0])
    return any(mark.name == "skip" or (mark.name in ("skipif", "xfail") and holds(mark)) for mark in marks)


def rows_of(module: ModuleType, owner: object, place: str, function: Callable) -> list[tuple[str, str]]:
    line = unwrapped(function).__code__.co_firstlineno
    try:
        rows = pytest.rows_of(function, owner)
    except (TypeError, ValueError) as error:
        raise Mistake(line, f"parametrize does not take these arguments: {error}") from None
    if not rows:
        raise Mistake(line, "parametrize has no rows here. They must not come from the student's code")
    if unknown := Fixtures([owner, module], rows[0].values).unknown_to(function):
        known = ", ".join(BUILT_IN)
        raise Mistake(line, f"there is no fixture {unknown[0]!r}. Those of this file are known, and {known}")
    ids = [row.id for row in rows]
    suffix = lambda index, id: f"[{id}{index if ids.count(id) > 1 else ''}]" if rows[index].values else ""
    kept = (index for index, row in enumerate(rows) if not is_left_out(row.marks))
    return [(suffix(index, ids[index]), f"pytest {place} {index}") for index in kept]
