"""Cuts a file of tests down to one test and what it uses.

A public test's file thus holds nothing of a secret one, and costs the same whichever other tests there are.
"""

import ast
import copy
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# What a test runner finds by its name.
HOOKS = "setUpModule tearDownModule setup_module teardown_module setup_function teardown_function pytestmark".split()
# Stands for a name that every test uses.
ALWAYS = None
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


def by_line(statements: list[ast.stmt]) -> dict[int, ast.stmt]:
    """For each line, the first statement that holds it."""
    placed = (node for node in reversed(statements) if hasattr(node, "lineno"))
    return {line: node for node in placed for line in range(first_line(node), node.end_lineno + 1)}


class ClassCutter:
    def __init__(self, node: ast.ClassDef) -> None:
        self.node, self.members_by_line = node, by_line(node.body)
        self.places = {member: place for place, member in enumerate(node.body)}
        self.shared = {member for member in node.body if not (is_test(member) or is_idle(member))}

    def without_other_tests(self, own: ast.stmt | None) -> ast.ClassDef:
        members = self.shared | {own} if own in self.places else self.shared
        shell = copy.copy(self.node)
        shell.body = sorted(members, key=self.places.get) or [ast.Pass()]
        return shell


class Extractor:
    """Reads the file once, so that a cut costs only as much as it keeps."""

    def __init__(self, tree: ast.Module, students_modules: set[str]) -> None:
        self.students_modules = students_modules
        statements = [node for node in ExplainAssertions().visit(tree).body if not is_idle(node)]
        assignments = (node for node in statements if isinstance(node, ast.Assign | ast.AnnAssign))
        self.own_data = {each.id for node in assignments for each in ast.walk(node) if is_stored_name(each)}
        self.places = {node: place for place, node in enumerate(statements)}
        self.statements_by_line = by_line(statements)
        self.classes = {node: ClassCutter(node) for node in statements if isinstance(node, ast.ClassDef)}
        self.needed_by: dict[str | None, list[ast.stmt]] = {}
        for node in statements:
            for name in self.names_that_need(node):
                self.needed_by.setdefault(name, []).append(node)

    def only(self, class_name: str, name: str, line: int) -> tuple[ast.Module, ast.stmt | None]:
        """The file for the test that is defined at a line, and the statement that defines it."""
        own = self.statements_by_line.get(line)
        if own in self.classes:
            own = self.classes[own].members_by_line.get(line)

        wanted, followed, kept = {ALWAYS, class_name or name, *HOOKS}, set(), {}
        while wanted:
            followed |= wanted
            needed = {node for each in wanted for node in self.needed_by.get(each, []) if node not in kept}
            for node in needed:
                kept[node] = self.classes[node].without_other_tests(own) if node in self.classes else node
            wanted = {each for node in needed for each in names_in(kept[node])} - followed
        return ast.Module([kept[node] for node in sorted(kept, key=self.places.get)]), own

    def names_that_need(self, node: ast.stmt) -> set[str | None]:
        """A statement that only defines or fills this file's names is needed if one of them is. Any other may have an effect."""
        if isinstance(node, FUNCTIONS) and is_fixture(node):
            options = [option for each in node.decorator_list for option in getattr(each, "keywords", [])]
            return {ALWAYS} if any(option.arg in ("autouse", "name") for option in options) else {node.name}
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            return {node.name}
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = {module.partition(".")[0] for module, _ in imports_in(node)}
            bound = {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
            return {ALWAYS} if "*" in bound or modules & {"__future__", *self.students_modules} else bound
        changed = names_changed_by(node)
        return changed if changed and changed <= self.own_data else {ALWAYS}
