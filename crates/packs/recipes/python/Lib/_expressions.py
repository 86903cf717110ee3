"""Finds the expression at which a call failed, and the values of its parts, without running the program's code."""

import ast
import operator
from array import array
from collections import deque
from itertools import islice
from types import MemberDescriptorType, TracebackType

from _probe import brief

LONGEST_TEXT = 60
SEQUENCES = (list, tuple, str, bytes, bytearray, range, deque, array)
ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
}
PURE_FUNCTIONS = (len, ord, int, abs)
UNKNOWN = object()


def is_exactly(value: object, *kinds: type) -> bool:
    return any(type(value) is kind for kind in kinds)


class Place:
    """Where a call of the student's stopped."""

    def __init__(self, entry: TracebackType, variables: dict) -> None:
        frame = entry.tb_frame
        self.scopes = (variables, frame.f_globals, frame.f_builtins)
        # The error was raised further in, by a library.
        self.is_in_library = entry.tb_next is not None
        span = next(islice(frame.f_code.co_positions(), entry.tb_lasti // 2, None))
        with open("/" + frame.f_code.co_filename.lstrip("/"), "rb", buffering=0) as source:
            tree = ast.parse(source.readall())
        self.node = node_at(tree, span)

    def value(self, node: ast.AST | None) -> object:
        """Its value now, or `UNKNOWN` if working that out could have an effect."""
        try:
            return self.evaluate(node)
        except (LookupError, ArithmeticError, AttributeError, TypeError, ValueError):
            return UNKNOWN

    def evaluate(self, node: ast.AST | None) -> object:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return next((scope[name] for scope in self.scopes if name in scope), UNKNOWN)
            case ast.UnaryOp(ast.USub(), operand):
                return -self.of_kind(operand, int, float)
            case ast.BinOp(left, sign, right):
                return ARITHMETIC[type(sign)](self.of_kind(left, int, float), self.of_kind(right, int, float))
            case ast.Subscript(whole, key) if is_exactly(self.value(whole), *SEQUENCES):
                return self.evaluate(whole)[self.of_kind(key, int, bool)]
            case ast.Subscript(whole, key):
                return dict.get(self.evaluate(whole), self.of_kind(key, int, str), UNKNOWN)
            case ast.Attribute(owner, name):
                return stored_attribute(self.evaluate(owner), name)
            case ast.Call(function, [argument], []) if any(self.value(function) is each for each in PURE_FUNCTIONS):
                return self.evaluate(function)(self.of_kind(argument, int, float, dict, set, *SEQUENCES))
        return UNKNOWN

    def of_kind(self, node: ast.AST, *kinds: type) -> object:
        value = self.evaluate(node)
        if not is_exactly(value, *kinds):
            raise TypeError
        return value

    def text(self, node: ast.AST) -> str:
        """The expression, with the values of its indexes where they are known: `grid[2]` for `grid[i + 1]`."""
        match node:
            case ast.Subscript(whole, key) if is_exactly(index := self.value(key), int, str):
                text = f"{self.text(whole)}[{brief(index)}]"
            case ast.Name() | ast.Attribute() | ast.Subscript() | ast.Call() | ast.Constant() | ast.List():
                text = ast.unparse(node)
            case _:
                text = f"({ast.unparse(node)})"
        return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"


def node_at(tree: ast.AST, span: tuple) -> ast.AST | None:
    """The innermost node that an instruction with this span can belong to."""
    line, end_line, column, end_column = span
    found, nodes = None, [tree]
    for node in nodes:
        if hasattr(node, "lineno") and not node.lineno <= line <= node.end_lineno:
            continue
        if hasattr(node, "lineno") and (node.end_lineno, node.end_col_offset) == (end_line, end_column):
            # The span of an attribute or a method call over several lines begins at its name.
            if (node.lineno, node.col_offset) <= (line, column):
                found = node
        nodes.extend(ast.iter_child_nodes(node))
    return found


def stored_attribute(owner: object, name: str) -> object:
    """What an object holds under a name, unless code would decide that."""
    classes = [type.__dict__["__dict__"].__get__(each) for each in type.__dict__["__mro__"].__get__(type(owner))]
    inherited = next((each[name] for each in classes if name in each), UNKNOWN)
    is_plain = inherited is UNKNOWN or is_exactly(inherited, MemberDescriptorType, int, type(None), dict, *SEQUENCES)
    return object.__getattribute__(owner, name) if is_plain and owner is not UNKNOWN else UNKNOWN
