"""Runs one test in the style of unittest, pytest or doctest. It returns only if the test passes."""

import io
import operator
import sys
import unittest
from collections.abc import Callable
from types import ModuleType

import pytest
from _fixtures import Fixtures

LONGEST_VALUE = 300
SHARED_SET_UPS = ("setUpModule", "tearDownModule", "setUpClass", "tearDownClass")

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "is": operator.is_,
    "is not": operator.is_not,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}


def run(module: ModuleType, selector: str, students_names: dict) -> None:
    """The selector is `doctest`, `unittest CLASS METHOD`, or `pytest CLASS FUNCTION ROW` with `-` for no class."""
    style, *place = selector.split()
    try:
        if style == "doctest":
            run_examples(module.EXAMPLES, dict(students_names))
        elif style == "unittest":
            run_case(getattr(module, place[0])(place[1]), module)
        else:
            run_function(module, place[0], place[1], int(place[2]))
    except unittest.SkipTest as reason:
        raise AssertionError(f"The test was skipped: {reason}") from None


class FirstFailure(unittest.TestResult):
    error: BaseException | None = None

    def addError(self, test: object, info: tuple) -> None:
        self.error = self.error or info[1]

    addFailure = addError

    def addSubTest(self, test: object, subtest: unittest.TestCase, info: tuple | None) -> None:
        if info is not None:
            if isinstance(info[1], AssertionError):
                info[1].args = (f"{subtest._subDescription()} {info[1]}",)
            self.addError(test, info)

    def ignore(self, *details: object) -> None:
        pass

    startTest = stopTest = addSuccess = addDuration = addExpectedFailure = ignore

    def addSkip(self, test: object, reason: str) -> None:
        self.error = self.error or unittest.SkipTest(reason)

    def addUnexpectedSuccess(self, test: object) -> None:
        self.error = self.error or AssertionError("The test was expected to fail")


def run_case(case: unittest.TestCase, module: ModuleType) -> None:
    holders = [module, *(each for each in type(case).__mro__ if each is not unittest.TestCase)]
    has_shared_set_up = any(name in vars(holder) for holder in holders for name in SHARED_SET_UPS)
    result = FirstFailure()
    # Only a suite calls those, and a small test is quicker without one.
    (unittest.TestSuite([case]) if has_shared_set_up else case).run(result)
    if result.error is not None:
        raise result.error


def run_function(module: ModuleType, class_name: str, name: str, row: int) -> None:
    owner = module if class_name == "-" else getattr(module, class_name)()
    function = getattr(owner, name)
    hooks = [(module, "module", module)]
    if owner is module:
        hooks.append((module, "function", function))
    else:
        hooks += [(owner, "class", None), (owner, "method", function)]
    for holder, scope, argument in hooks:
        call_hook(holder, "setup_" + scope, argument)
    fixtures = Fixtures([owner, module], pytest.rows_of(function, owner)[row].values)
    try:
        outcome = fixtures.call_test(function)
    finally:
        fixtures.finish()
    if hasattr(outcome, "__await__") or hasattr(outcome, "send"):
        raise TypeError("a test must not be a generator or a coroutine")
    for holder, scope, argument in reversed(hooks):
        call_hook(holder, "teardown_" + scope, argument)


def call_hook(holder: object, name: str, argument: object) -> None:
    if hook := getattr(holder, name, None):
        takes_argument = hook.__code__.co_argcount > hasattr(hook, "__self__")
        hook(argument) if takes_argument else hook()


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "…"


def check(left: object, comparison: str, right: object, left_text: str, message: Callable | None = None) -> bool:
    """Stands in for the comparison in an `assert`, so that a failure can show both values."""
    if COMPARISONS[comparison](left, right):
        return True
    wanted = brief(right) if comparison in ("==", "is") else f"a value {comparison} {brief(right)}"
    said = f"{left_text} gave {brief(left)}, expected {wanted}"
    if left_text == repr(left):
        said = f"{left_text} {comparison} {brief(right)} does not hold"
    raise AssertionError(said if message is None else f"{message()}\n{said}")


def run_examples(examples: list[tuple], names: dict) -> None:
    for source, wanted, wanted_error, flags in examples:
        screen, sys.stdout = sys.stdout, io.StringIO()
        try:
            exec(compile(source, "<doctest>", "single"), names)
            found = sys.stdout.getvalue()
        except Exception as error:
            if wanted_error is None:
                raise
            wanted, found = wanted_error, describe(error)
        finally:
            sys.stdout = screen
        found += "\n" if found and not found.endswith("\n") else ""
        if found != wanted and not is_accepted(wanted, found, flags):
            show = lambda text: text.rstrip() or "nothing"
            raise AssertionError(f"{source.strip()} gave {show(found)}, expected {show(wanted)}")


def describe(error: Exception) -> str:
    kind = type(error)
    name = kind.__qualname__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__qualname__}"
    return f"{name}: {error}\n" if str(error) else name + "\n"


def is_accepted(wanted: str, found: str, flags: int) -> bool:
    import doctest

    # An exception of the student's has a module in its name unless the file is run as the main one.
    name, colon, detail = found.partition(":")
    is_exception = name.strip().replace(".", "_").isidentifier()
    forms = [found, name.rpartition(".")[2] + colon + detail] if is_exception else [found]
    if flags & doctest.IGNORE_EXCEPTION_DETAIL:
        wanted, forms = doctest._strip_exception_details(wanted), map(doctest._strip_exception_details, forms)
    return any(doctest.OutputChecker().check_output(wanted, form, flags) for form in forms)
