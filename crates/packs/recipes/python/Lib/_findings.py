"""Says what is wrong, for the errors that beginners meet most. `crates/core/src/explain/sentences.rs` has the words."""

import ast
import re
from _suggestions import _generate_suggestions
from types import FunctionType, TracebackType

from _expressions import SEQUENCES, UNKNOWN, Place, is_exactly
from _probe import brief

type Finding = tuple[str, dict] | None

NUMBERS = {"int", "float"}
OPERANDS = (
    r"unsupported operand type\(s\) for (?P<operator>\S+).*: '(?P<left>\w+)' and '(?P<right>\w+)'",
    r"'(?P<operator>\S+)' not supported between instances of '(?P<left>\w+)' and '(?P<right>\w+)'",
    r'can only concatenate (?P<left>\w+) \(not "(?P<right>\w+)"\)',
)


def find(error: BaseException, entry: TracebackType, variables: dict) -> Finding:
    kind = type(error)
    if kind is SystemExit:
        return "exit", {"code": error.code if isinstance(error.code, int) else 1}
    if kind is RecursionError:
        return "recursion_limit", {}
    if kind not in FINDERS:
        return None
    place = Place(entry, variables)
    # What the program raises by itself, or a library does, means whatever its message says.
    if isinstance(place.node, ast.Raise) or (place.is_in_library and kind is not EOFError):
        return None
    message = error.args[0] if error.args and is_exactly(error.args[0], str) else ""
    return FINDERS[kind](error, message, place)


def of_index(error: IndexError, message: str, place: Place) -> Finding:
    match place.node:
        case ast.Subscript(whole, key, context):
            items, index, name = place.value(whole), place.value(key), place.text(whole)
            if is_exactly(items, *SEQUENCES) and is_exactly(index, int) and not -len(items) <= index < len(items):
                kind = "read_index" if isinstance(context, ast.Load) else "write_index"
                return kind, {"name": name, "index": brief(index), "length": len(items)}
            if "out of range" in message:
                return "no_such_index", {"name": name, "index": ast.unparse(key)}
    return of_empty(message, place)


def of_empty(message: str, place: Place) -> Finding:
    match place.node:
        case ast.Call(ast.Attribute(owner, "pop" | "popleft" | "popitem" as call)) if "empty" in message:
            return "empty", {"call": call, "name": place.text(owner)}
        case ast.Call(ast.Name(call) | ast.Attribute(_, call), [items, *_]):
            if (call in ("min", "max") and message.endswith("is empty")) or call in ("heappop", "heapreplace"):
                return "empty", {"call": call, "name": place.text(items)}


def of_key(error: KeyError, message: str, place: Place) -> Finding:
    match place.node:
        case ast.Subscript(owner) | ast.Call(ast.Attribute(owner, "pop" | "remove"), [_]) if error.args:
            return "missing_key", {"name": place.text(owner), "key": brief(error.args[0])}
    return of_empty(message, place)


def of_name(error: NameError, message: str, place: Place) -> Finding:
    if unbound := re.match(r"cannot access (local|free) variable '(\w+)'", message):
        hides_global = unbound[1] == "local" and unbound[2] in place.scopes[1]
        return "hidden_global" if hides_global else "unset", {"name": unbound[2]}
    if error.name is None:
        return None
    if error.name in ("sys", "math", "os", "re", "random", "heapq", "bisect", "itertools", "collections", "functools"):
        return "missing_import", {"name": error.name}
    known = [name for scope in place.scopes for name in scope if is_exactly(name, str)]
    # Any two short names are alike.
    if similar := len(error.name) > 2 and _generate_suggestions(known, error.name):
        return "misspelt_name", {"name": error.name, "similar": similar}
    return "undefined_name", {"name": error.name}


def of_attribute(error: AttributeError, message: str, place: Place) -> Finding:
    if not isinstance(place.node, ast.Attribute):
        return None
    values = {"name": place.text(place.node.value), "part": "." + place.node.attr}
    if message.startswith("'NoneType' object"):
        return "part_of_nothing", {**values, "value": "None"}
    if (owner := re.fullmatch(r"'([\w.]+)' object has no attribute '(\w+)'", message)) and owner[2] == place.node.attr:
        return "missing_attribute", {**values, "type": owner[1], "attribute": owner[2]}


def of_value(error: ValueError, message: str, place: Place) -> Finding:
    if bad := re.match(r"(invalid literal for int\(\) with base 10|could not convert string to float): (.*)", message):
        call, text = "int" if "int" in bad[1] else "float", bad[2] if len(bad[2]) <= 60 else bad[2][:59] + "…"
        if re.match(r"b?' *-?[\d.]+ +-?\d", text):
            return "several_numbers", {"call": call, "text": text}
        return "not_whole_number" if call == "int" else "not_number", {"text": text}
    if few := re.match(r"not enough values to unpack \(expected (\d+), got (\d+)", message):
        return "too_few_values", {"wanted": few[1], "found": few[2]}
    if many := re.match(r"too many values to unpack \(expected (\d+)", message):
        return "too_many_values", {"wanted": many[1]}
    return of_empty(message, place)


def of_type(error: TypeError, message: str, place: Place) -> Finding:
    return of_operands(message, place) or of_subscript(message, place) or of_call(message, place) or of_loop(message)


def of_operands(message: str, place: Place) -> Finding:
    found = next(filter(None, (re.match(pattern, message) for pattern in OPERANDS)), None)
    if found is None:
        return None
    left, right, operator = found["left"], found["right"], found.groupdict().get("operator", "+")
    match place.node:
        case ast.BinOp(first, _, second) | ast.AugAssign(first, _, second) | ast.Compare(first, _, [second]):
            if "NoneType" in (left, right):
                name = place.text(first if left == "NoneType" else second)
                return "none_operand", {"operator": operator, "name": name}
    if "str" in (left, right) and NUMBERS & {left, right}:
        return "text_and_number", {"operator": operator}
    return "bad_operands", {"operator": operator, "left": left, "right": right}


def of_subscript(message: str, place: Place) -> Finding:
    if not isinstance(place.node, ast.Subscript):
        return None
    name, key = place.text(place.node.value), ast.unparse(place.node.slice)
    if whole := re.match(r"'(\w+)' object (is not subscriptable|does not support item assignment)", message):
        values = {"name": name, "part": f"[{key}]"}
        if whole[1] == "NoneType":
            return "part_of_nothing", {**values, "value": "None"}
        kind = "unchangeable" if whole[1] in ("str", "tuple", "bytes") else "not_indexable"
        return kind, {**values, "type": whole[1]}
    if index := re.match(r"\w+ indices must be integers.*, not '?(\w+)", message):
        return "bad_index", {"index": key, "type": index[1]}


def of_call(message: str, place: Place) -> Finding:
    if not isinstance(place.node, ast.Call):
        return None
    name = place.text(place.node.func)
    if message.endswith("object is not callable"):
        value = place.value(place.node.func)
        is_at_fault = value is not UNKNOWN and not callable(value)
        return ("not_function", {"name": name, "value": brief(value)}) if is_at_fault else None
    # The message may be about a function that the one on this line went on to call, as `map` does.
    called = re.match(r"(?:.*\.)?(\S+)\(\) (.*)", message)
    if called is None or called[1] not in (name.rpartition(".")[2], "__init__"):
        return None
    if missing := re.match(r"missing \d+ required \S+ arguments?: (.*)", called[2]):
        return "missing_arguments", {"name": name, "parameters": missing[1].replace("'", "")}
    counts = re.match(r"takes (?:from \d+ to )?(\d+) positional arguments? but (\d+) w", called[2])
    if counts and not any(isinstance(each, ast.Starred) for each in place.node.args):
        # Python counts `self`, which the call does not show.
        given = len(place.node.args)
        most = int(counts[1]) - (int(counts[2]) - given)
        if most < 0 or (given < int(counts[2]) and lacks_self(message, place)):
            return "missing_self", {"name": called[1]}
        return "extra_arguments", {"name": name, "given": given, "most": most}


def lacks_self(message: str, place: Place) -> bool:
    owner, _, method = message.partition("(")[0].rpartition(".")
    kind = place.value(ast.Name(owner))
    function = vars(kind).get(method) if isinstance(kind, type) else None
    return is_exactly(function, FunctionType) and "self" not in function.__code__.co_varnames


def of_loop(message: str) -> Finding:
    if found := re.match(r"'(\w+)' object is not iterable|cannot unpack non-iterable (\w+) object", message):
        kind = found[1] or found[2]
        return ("not_iterable", {"name": "None"}) if kind == "NoneType" else ("not_iterable_type", {"type": kind})


FINDERS = {
    AssertionError: lambda error, message, place: ("assertion", {}),
    AttributeError: of_attribute,
    EOFError: lambda error, message, place: ("end_of_input", {}) if "reading a line" in message else None,
    IndexError: of_index,
    KeyError: of_key,
    NameError: of_name,
    TypeError: of_type,
    UnboundLocalError: of_name,
    ValueError: of_value,
    ZeroDivisionError: lambda error, message, place: ("division_by_zero", {}),
}
