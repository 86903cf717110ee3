"""Cuts a file of tests down to one test and what it uses.

A public test's file thus holds nothing of a secret one, and costs the same whichever other tests there are.
"""

import ast
import copy
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# What a test runner finds by its name.
HOOKS = "setUpModule tearDownModule setup_module teardown_module setup_function teardown_function pytestmark".split()
SYMBOLS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
SYMBOLS |= {ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"}


def first_line(node: ast.stmt) -> int:
    return min([node.lineno] + [each.lineno for each in getattr(node, "decorator_list", [])])


def imports_in(tree: ast.AST) -> Iterator[tuple[str, int]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module, node.lineno


def names_in(tree: ast.AST) -> set[str]:
    """A parameter counts, since it may name a fixture."""
    return {getattr(node, "id", None) or getattr(node, "arg", None) for node in ast.walk(tree)} - {None}


def is_test(node: ast.stmt) -> bool:
    return isinstance(node, FUNCTIONS) and node.name.startswith("test") and not is_fixture(node)


def is_fixture(node: ast.stmt) -> bool:
    return any("fixture" in ast.unparse(decorator) for decorator in node.decorator_list)


def is_idle(node: ast.stmt) -> bool:
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or (isinstance(node, ast.If) and "__name__" in names_in(node.test))


def is_stored_name(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def names_changed_by(node: ast.AST) -> set[str | None]:
    """`None` stands for any other effect."""
    match node:
        case ast.Name(name):
            return {name}
        case ast.Subscript(owner) | ast.Attribute(owner) | ast.Expr(ast.Call(ast.Attribute(owner))):
            return names_changed_by(owner)
        case ast.AugAssign(target) | ast.AnnAssign(target) | ast.Starred(target):
            return names_changed_by(target)
        case ast.Assign(parts) | ast.Tuple(parts) | ast.List(parts):
            return set().union(*map(names_changed_by, parts))
        case ast.For() | ast.While() | ast.If():
            return set().union(*map(names_changed_by, node.body + node.orelse))
    return {None}


class ExplainAssertions(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        test = node.test
        if not (isinstance(test, ast.Compare) and len(test.ops) == 1):
            return ast.Assert(test, node.msg or ast.Constant(f"{ast.unparse(test)} does not hold"))
        parts = [
            test.left,
            ast.Constant(SYMBOLS[type(test.ops[0])]),
            test.comparators[0],
            ast.Constant(ast.unparse(test.left)),
        ]
        if node.msg:
            parts.append(ast.Lambda(ast.arguments(), node.msg))
        return ast.Assert(ast.Call(ast.Name("_check"), parts))


class Extractor:
    def __init__(self, tree: ast.Module, students_modules: set[str]) -> None:
        self.students_modules = students_modules
        self.statements = [node for node in ExplainAssertions().visit(tree).body if not is_idle(node)]
        assignments = (node for node in self.statements if isinstance(node, ast.Assign | ast.AnnAssign))
        self.own_data = {each.id for node in assignments for each in ast.walk(node) if is_stored_name(each)}
        self.names: dict[ast.AST, set[str]] = {}

    def only(self, class_name: str, name: str, line: int) -> tuple[ast.Module, ast.stmt | None]:
        """The file for the test that is defined at a line, and the statement that defines it."""
        holds_line = lambda node: hasattr(node, "lineno") and first_line(node) <= line <= node.end_lineno
        own = next(filter(holds_line, self.statements), None)
        if isinstance(own, ast.ClassDef):
            own = next(filter(holds_line, own.body), None)
        statements = [self.without_other_tests(node, own) for node in self.statements]

        wanted, kept = {class_name or name, *HOOKS}, set()
        while more := [node for node in statements if node not in kept and self.is_needed(node, wanted)]:
            kept.update(more)
            for node in more:
                wanted |= self.names_of(node)
        return ast.Module([node for node in statements if node in kept]), own

    def without_other_tests(self, node: ast.stmt, own: ast.stmt | None) -> ast.stmt:
        if not isinstance(node, ast.ClassDef):
            return node
        shell = copy.copy(node)
        shell.body = [each for each in node.body if each is own or not (is_test(each) or is_idle(each))] or [ast.Pass()]
        return shell

    def names_of(self, node: ast.stmt) -> set[str]:
        if node not in self.names:
            self.names[node] = names_in(node)
        return self.names[node]

    def is_needed(self, node: ast.stmt, wanted: set[str]) -> bool:
        """A statement that only defines or fills this file's names is needed if one of them is. Any other may have an effect."""
        if isinstance(node, FUNCTIONS) and is_fixture(node):
            options = [option for each in node.decorator_list for option in getattr(each, "keywords", [])]
            return node.name in wanted or any(option.arg in ("autouse", "name") for option in options)
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            return node.name in wanted
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = {module.partition(".")[0] for module, _ in imports_in(node)}
            bound = {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
            return bool(bound & {"*", *wanted} or modules & {"__future__", *self.students_modules})
        changed = names_changed_by(node)
        return not (changed and changed <= self.own_data) or bool(changed & wanted)
