"""The line at which an error happened, and its values, read without running any learner's code."""

import ast
import builtins
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from types import FunctionType, MethodDescriptorType, ModuleType, TracebackType
from typing import Any, TypeVar

from outfox.runner.explain.mistakes import Vocabulary
from outfox.runner.explain.quiet.findings import within
from outfox.runner.guard.counters import Function, tree_or_empty
from outfox.runner.program import Program
from outfox.wording import shortened

N = TypeVar("N", bound=ast.AST)

UNKNOWN: Any = object()
SIMPLE = (str, int, float, bool, type(None))
SEQUENCES = (list, tuple, str, range)
FUNCTION_TYPES = ("function", "builtin_function_or_method", "method")

_LONGEST_FILE = 100_000  # characters
_MOST_PARTS = 300  # of one line
_MOST_ITEMS = 5_000
_OPERATIONS = ast.Call | ast.Subscript | ast.BinOp | ast.Compare | ast.AugAssign
_KINDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number with a point",
    "bool": "True or False",
    "NoneType": "None",
    "dict": "a dictionary",
    "dict_keys": "a view of a dictionary's keys",
    "dict_values": "a view of a dictionary's values",
    "dict_items": "a view of a dictionary's items",
    "builtin_function_or_method": "a function",
    "type": "a class",
    "_io.TextIOWrapper": "an open file",
    "TextIOWrapper": "an open file",
}
_GIVES = {"input": "str", "str": "str", "len": "int", "int": "int", "float": "float"}
_GIVES |= {"list": "list", "sorted": "list", "range": "range", "print": "NoneType"}
_DISPLAYS = {ast.List: "list", ast.Tuple: "tuple", ast.Dict: "dict", ast.Set: "set"}
_DISPLAYS |= {ast.JoinedStr: "str", ast.ListComp: "list"}


class Scene:
    def __init__(
        self,
        error: BaseException,
        place: TracebackType | None,
        program: Program,
        vocabulary: Vocabulary,
    ) -> None:
        self.error, self.program, self.vocabulary = error, program, vocabulary
        self._place = place
        self.line = place.tb_lineno if place else 0
        self.report = f"{type_name(error)}: {_message_of(error)}".removesuffix(": ")
        self.is_in_library = bool(place and place.tb_next)
        self.frame = place.tb_frame if place else None
        self.globals = _by_name(self.frame.f_globals) if self.frame else {}
        self.variables = self.globals | (_by_name(self.frame.f_locals) if self.frame else {})

    @cached_property
    def all_nodes(self) -> list[ast.AST]:
        is_short = len(self.program.source) <= _LONGEST_FILE
        return list(ast.walk(tree_or_empty(self.program))) if is_short else []

    def everywhere(self, kind: type[N]) -> list[N]:
        """In the whole program, and not just the line."""
        return [node for node in self.all_nodes if isinstance(node, kind)]

    @cached_property
    def functions(self) -> list[Function]:
        return [node for node in self.all_nodes if isinstance(node, Function)]

    @cached_property
    def enclosing(self) -> list[ast.stmt]:
        """The statements that hold the line, outermost first."""
        return [node for node in self.everywhere(ast.stmt) if holds_line(node, self.line)]

    @cached_property
    def function(self) -> Function | None:
        return next((node for node in reversed(self.enclosing) if isinstance(node, Function)), None)

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        statements = [
            node for node in self.enclosing if node.lineno == self.line
        ] or self.enclosing[-1:]
        nodes: list[ast.AST] = [*statements]
        for node in nodes:
            if len(nodes) < _MOST_PARTS:
                nodes += (
                    part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt)
                )
        return nodes if len(nodes) < _MOST_PARTS else []

    def nodes(self, kind: type[N]) -> list[N]:
        return [node for node in self._nodes if isinstance(node, kind)]

    def suspects(self, kind: type[N]) -> list[N]:
        """The operation that failed if Python says which, as from 3.11; otherwise all of them."""
        return [node for node in self._failed or self._nodes if isinstance(node, kind)]

    @cached_property
    def _failed(self) -> list[ast.AST]:
        if not self._place or not (
            read := getattr(self._place.tb_frame.f_code, "co_positions", None)
        ):
            return []
        span = next(islice(read(), self._place.tb_lasti // 2, None), None)
        return [
            node
            for node in self._nodes
            if isinstance(node, _OPERATIONS)
            and span == (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset)
        ]

    def only(self, kind: type[N], fits: Callable[[N], object] = lambda node: True) -> N | None:
        """The part of the line that fits, if there is no doubt which that is."""
        found = {ast.unparse(node): node for node in self.nodes(kind) if fits(node)}
        return next(iter(found.values())) if len(found) == 1 else None

    def is_before_a_dot(self, name: str) -> bool:
        return any(code(node.value) == name for node in self.nodes(ast.Attribute))

    def calls(self, name: str) -> list[ast.Call]:
        """Of a function or method with this name."""
        return [call for call in self.nodes(ast.Call) if name == code(call.func).split(".")[-1]]

    def methods_of(self, class_name: str | None) -> list[Function] | None:
        """None, unless the class is the learner's."""
        for node in self.everywhere(ast.ClassDef):
            if node.name == class_name:
                return [part for part in node.body if isinstance(part, Function)]
        return None

    def of_type(self, type_name: str, nodes: list[ast.expr]) -> ast.expr | None:
        """Which of these is the value that Python's message names by its type."""
        fitting = (type_name,) if self.is_in_library else (type_name, None)
        possible = [node for node in nodes if self.type_of(node) in fitting]
        return possible[0] if len(set(map(ast.unparse, possible))) == 1 else None

    def value(self, node: ast.AST) -> Any:
        match node:
            case ast.Constant(value=value):
                return value
            case ast.Name(id=name) if name not in self._hidden:
                return self.variables.get(name, vars(builtins).get(name, UNKNOWN))
            case ast.Attribute(value=owner, attr=name):
                return _attribute(self.value(owner), name)
            case ast.Subscript(value=owner, slice=index):
                return _item(self.value(owner), self.value(index))
            case ast.Call(func=function, args=[argument]) if self.value(function) is len:
                sized = self.value(argument)
                return len(sized) if is_a(sized, *SEQUENCES, dict, set) else UNKNOWN
            case ast.UnaryOp(op=ast.USub(), operand=operand) if is_a(
                number := self.value(operand), int
            ):
                return -number
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right):
                a, b = self.value(left), self.value(right)
                if is_a(a, int) and is_a(b, int):
                    return a + b if isinstance(op, ast.Add) else a - b
        return UNKNOWN

    def type_of(self, node: ast.expr) -> str | None:
        if (value := self.value(node)) is not UNKNOWN:
            return type_name(value)
        match node:
            case ast.Call(func=ast.Name(id=name)) if name not in self.variables:
                return _GIVES.get(name)
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return both if (both := self.type_of(left)) == self.type_of(right) else None
        return _DISPLAYS.get(type(node))

    def is_what(self, node: ast.expr | None, type_name: str) -> str:
        """`age is text ('12')`"""
        if node is None:
            return f"A value here is {kind(type_name)}"
        value = self.value(node)
        advice = f"{code(node)} is {kind(type_name)}"
        if isinstance(node, ast.Constant) or is_a(value, bool, type(None)) or not is_plain(value):
            return advice
        return f"{advice} {shown(value)}" if is_a(value, tuple) else f"{advice} ({shown(value)})"

    def settings(self, name: str) -> list[ast.Assign]:
        """The lines that can have given this variable its value."""
        roots: list[ast.AST] = self.all_nodes[:1]
        roots += (function for function in self.functions if is_global(function, name))
        if self.function and self.frame and name in self.frame.f_code.co_varnames:
            roots = [self.function]
        assignments = (n for root in roots for n in within(root) if isinstance(n, ast.Assign))
        return [node for node in assignments if getattr(node.targets[0], "id", None) == name]

    def loops(self) -> list[ast.For]:
        """The for loops that the line is in, innermost first."""
        loops = [node for node in self.enclosing if isinstance(node, ast.For)]
        return [loop for loop in reversed(loops) if repeats_line(loop, self.line)]

    def loop_of(self, variable: ast.expr) -> ast.For | None:
        return next((loop for loop in self.loops() if code(loop.target) == code(variable)), None)

    def definition(self, name: str) -> Function | None:
        found = [function for function in self.functions if function.name == name]
        return found[0] if len(found) == 1 else None

    @cached_property
    def _hidden(self) -> set[str]:
        """From Python 3.12 a comprehension's variables are gone by the time that we look."""
        if self.frame and self.frame.f_code.co_name.endswith(("comp>", "expr>")):
            return set()
        parts = (part for loop in self.nodes(ast.comprehension) for part in ast.walk(loop.target))
        return {part.id for part in parts if isinstance(part, ast.Name)}


# A pattern of Python's report, and its explainer or its advice, in which {0} is the first group.
Rule = tuple[str, Callable[..., str | None] | str]


def holds_line(statement: ast.stmt, line: int) -> bool:
    return statement.lineno <= line <= (statement.end_lineno or 0)


def repeats_line(loop: ast.For, line: int) -> bool:
    return any(holds_line(statement, line) for statement in loop.body)


def is_global(function: Function, name: str) -> bool:
    return any(isinstance(node, ast.Global) and name in node.names for node in ast.walk(function))


def is_a(value: object, *types: type) -> bool:
    """Exactly, because the methods of a subclass are the learner's code."""
    return any(type(value) is one for one in types)


def type_name(value: object) -> str:
    return str(vars(type)["__name__"].__get__(type(value)))


def kind(type_name: str) -> str:
    if type_name in ("list", "tuple", "set", "range", "function", "module", "method"):
        return f"a {type_name}"
    return _KINDS.get(type_name, f"an object of the class {type_name}")


def code(node: ast.AST) -> str:
    return shortened(ast.unparse(node), 60)


def shown(value: object) -> str:
    if is_a(value, int) and abs(value) > 10**30:  # type: ignore[arg-type]
        return "a huge number"
    return (
        shortened(repr(value[:50] if type(value) is str else value), 40)
        if is_plain(value)
        else "this"
    )


def is_plain(value: Any) -> bool:
    return is_a(value, *SIMPLE) or (
        is_a(value, tuple) and len(value) < 9 and all(is_a(v, *SIMPLE) for v in value)
    )


def plain_keys(mapping: Iterable[Any]) -> list[Any]:
    return [key for key in islice(mapping, _MOST_ITEMS) if is_plain(key)]


def attributes_of(value: object) -> dict[str, Any]:
    """Like `dir`, but no `__dir__`, `__getattr__` or property is run."""
    if value is UNKNOWN:
        return {}
    is_class = issubclass(type(value), type)
    found: dict[str, Any] = {}
    for base in reversed(vars(type)["__mro__"].__get__(value if is_class else type(value))):
        found |= _by_name(vars(type)["__dict__"].__get__(base))
    own = found.get("__dict__")
    if not is_class and type_name(own) in ("getset_descriptor", "member_descriptor"):
        found |= _by_name(own.__get__(value))  # type: ignore[union-attr]
    return {name: UNKNOWN if is_a(held, property) else held for name, held in found.items()}


def module_name(value: object) -> str | None:
    return str(vars(value).get("__name__")) if is_a(value, ModuleType) else None


def _attribute(owner: Any, name: str) -> Any:
    held = attributes_of(owner).get(name, UNKNOWN)
    if is_a(held, FunctionType, MethodDescriptorType) and not is_a(owner, type, ModuleType):
        return held.__get__(owner) if name in attributes_of(type(owner)) else held
    return (
        UNKNOWN
        if type_name(held).endswith(("_descriptor", "classmethod", "staticmethod"))
        else held
    )


def _item(owner: Any, index: Any) -> Any:
    if is_a(owner, *SEQUENCES) and is_a(index, int) and -len(owner) <= index < len(owner):
        return owner[index]
    if is_a(owner, dict) and is_plain(index):
        pairs = islice(owner.items(), _MOST_ITEMS)
        return next((held for key, held in pairs if is_plain(key) and key == index), UNKNOWN)
    return UNKNOWN


def _by_name(variables: Any) -> dict[str, Any]:
    if type_name(variables) not in ("dict", "mappingproxy", "FrameLocalsProxy"):
        return {}
    pairs: Iterator[tuple[Any, Any]] = islice(variables.items(), _MOST_ITEMS)
    return {name: held for name, held in pairs if is_a(name, str) and name.isidentifier()}


def _message_of(error: BaseException) -> str:
    arguments = vars(BaseException)["args"].__get__(error)
    if is_a(attributes_of(error).get("__str__"), FunctionType) or not all(
        map(_is_safe_to_show, arguments)
    ):
        message = arguments[0] if arguments and is_a(arguments[0], str) else ""
    else:
        message = str(error)
    return re.split(r"\.? (?:Did you|Perhaps you|Maybe you) ", shortened(message, 300))[0]


def _is_safe_to_show(value: object) -> bool:
    return is_a(value, bytes) or (is_plain(value) and shown(value) != "a huge number")
