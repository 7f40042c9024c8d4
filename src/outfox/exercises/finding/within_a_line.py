"""Repairs of one part of a line. Each rule gives other texts for a node, with their costs."""

import ast
import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations, pairwise

from outfox.exercises.finding.candidates import Candidate, Slip
from outfox.exercises.finding.code import (
    LONGEST_KEY,
    Code,
    Node,
    Scope,
    head_of,
    names_in,
    parameters_of,
)

Rewrites = Iterator[tuple[str, Slip, float]]

_ORDERINGS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"}
_SIGNS |= {ast.Mod: "%", ast.Pow: "**"}
# What is typed, and what it is most often typed for.
_MISTAKEN_FOR: dict[type, tuple[str, ...]] = {
    ast.Lt: ("<=", ">"),
    ast.LtE: ("<", ">="),
    ast.Gt: (">=", "<"),
    ast.GtE: (">", "<=", "=="),
    ast.Eq: ("!=", "in"),
    ast.NotEq: ("==", "not in"),
    ast.In: ("not in", "=="),
    ast.NotIn: ("in", "!="),
    ast.Is: ("==", "is not"),
    ast.IsNot: ("!=", "is"),
    ast.Add: ("-", "*"),
    ast.Sub: ("+",),
    ast.Mult: ("+", "/", "//"),
    ast.Div: ("//", "*", "%"),
    ast.FloorDiv: ("/", "%", "*"),
    ast.Mod: ("//", "/"),
    ast.Pow: ("*",),
    ast.BitAnd: ("and",),
    ast.BitOr: ("or",),
    ast.BitXor: ("**",),
}
_RELATIVES = (
    ("min", "max"),
    ("any", "all"),
    ("int", "float", "str"),
    ("sum", "len"),
    ("lower", "upper"),
    ("append", "extend", "add", "remove"),
    ("keys", "values", "items"),
    ("read", "readline", "readlines"),
    ("split", "splitlines", "strip", "rstrip"),
    ("isalpha", "isdigit", "isalnum"),
    ("find", "index", "count"),
    ("startswith", "endswith"),
    ("randint", "randrange"),
)
_CONVERSIONS = ["int({})", "str({})", "len({})", "list({})", "[{}]", "{}.lower()", "{}.upper()"]
_CONVERSIONS += ["{}.strip()", "{}.split()"]
_Operand = ast.Name | ast.Call | ast.Subscript | ast.Attribute


def repairs_within(code: Code, statement: ast.stmt) -> Iterator[Candidate]:
    scope, head = code.scope_of(statement), head_of(statement)
    for node in _parts_of(statement):
        for rule in _RULES if node.lineno == node.end_lineno else ():
            for text, slip, cost in rule(node, code, scope):
                if text != code.text(node):
                    yield Candidate(node.lineno, slip, cost, code.replaced(node, text), head)


def _parts_of(node: Node) -> Iterator[Node]:
    yield node
    for field, value in ast.iter_fields(node):
        is_apart = field in ("annotation", "returns") or isinstance(node, ast.JoinedStr)
        for part in () if is_apart else value if isinstance(value, list) else [value]:
            if isinstance(part, ast.comprehension | ast.keyword):
                for inner in ast.iter_child_nodes(part):
                    yield from _parts_of(inner)  # type: ignore[arg-type]
            elif isinstance(part, ast.expr):
                yield from _parts_of(part)


def _operators(node: Node, code: Code, scope: Scope) -> Rewrites:
    match node:
        case ast.Compare(first, operators, others):
            for left, operator, right in zip([first, *others], operators, others, strict=False):
                likely = _MISTAKEN_FOR[type(operator)]
                rest = _ORDERINGS.values() if type(operator) in _ORDERINGS else ()
                for sign in dict.fromkeys([*likely, *rest]):
                    cost = 1 + likely.index(sign) / 2 if sign in likely else 3
                    yield code.with_operator(node, left, right, sign), Slip.COMPARISON, cost
        case ast.BinOp(left, operator, right):
            for rank, sign in enumerate(_MISTAKEN_FOR.get(type(operator), ())):
                yield code.with_operator(node, left, right, sign), Slip.ARITHMETIC, 1.5 + rank
        case ast.AugAssign(left, operator, right):
            for rank, sign in enumerate(_MISTAKEN_FOR.get(type(operator), ())[:2]):
                yield code.with_operator(node, left, right, f"{sign}="), Slip.ARITHMETIC, 1.5 + rank
        case ast.BoolOp(operator, values):
            word = "or" if isinstance(operator, ast.And) else "and"
            for left, right in pairwise(values):
                yield code.with_operator(node, left, right, word), Slip.CONDITION, len(values) - 1
            yield f" {word} ".join(map(code.text, values)), Slip.CONDITION, 1.5


def _conditions(node: Node, code: Code, scope: Scope) -> Rewrites:
    text, parent = code.text(node), code.parent[node]
    is_test = node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ())
    match node:
        case ast.UnaryOp(ast.Not()):
            yield text.removeprefix("not").strip(), Slip.CONDITION, 1.5
        case ast.BoolOp(operator, values):
            word = " and " if isinstance(operator, ast.And) else " or "
            for dropped in values:
                kept = (code.text(value) for value in values if value is not dropped)
                yield word.join(kept), Slip.CONDITION, 4
            yield f"not ({text})", Slip.CONDITION, 3.5
        case ast.Name() | ast.Call() | ast.Subscript() | ast.Attribute():
            if is_test or isinstance(parent, ast.BoolOp):
                yield f"not {text}", Slip.CONDITION, 1.5
            elif isinstance(parent, ast.Return):
                yield f"not {text}", Slip.CONDITION, 4
    if is_test and not isinstance(node, ast.Constant):
        for other in scope.conditions:
            for joined in "{} and {}", "{} or {}", "{} and not {}", "{} or not {}":
                if other not in text:
                    yield joined.format(text, other), Slip.CONDITION, 7


def _numbers(node: Node, code: Code, scope: Scope) -> Rewrites:
    text, parent = code.text(node), code.parent[node]
    number = _whole_number(node)
    if number is not None and _whole_number(parent) is None:
        for other in number - 1, number + 1:
            yield str(other), Slip.OFF_BY_ONE, 2
        written = (_whole_number(each) for each in scope.nodes)
        for other in dict.fromkeys([-number, 0, 1, *(n for n in written if n is not None)]):
            yield str(other), Slip.VALUE, 2.5 if other == -number else 4
    elif isinstance(node, _Operand) and (cost := _cost_of_counting(node, parent)):
        for step in "+ 1", "- 1":
            yield f"{text} {step}", Slip.OFF_BY_ONE, cost
    match node:
        case ast.BinOp(left, _, right):
            is_step = _whole_number(right) == 1
            yield code.text(left), *((Slip.OFF_BY_ONE, 2) if is_step else (Slip.ARITHMETIC, 4))
            yield code.text(right), Slip.ARITHMETIC, 4.5
        case ast.UnaryOp(ast.USub(), operand) if number is None:
            yield code.text(operand), Slip.ARITHMETIC, 2.5
        case ast.Call(ast.Name("range"), [end]):
            yield f"range(1, {code.text(end)})", Slip.OFF_BY_ONE, 3
            yield f"range(1, {code.text(end)} + 1)", Slip.OFF_BY_ONE, 3


def _whole_number(node: ast.AST) -> int | None:
    match node:
        case ast.Constant(int(number)) if not isinstance(number, bool):
            return number if number < 10**9 else None
        case ast.UnaryOp(ast.USub(), operand) if size := _whole_number(operand):
            return -size
    return None


def _cost_of_counting(node: ast.expr, parent: ast.AST) -> float:
    """Of its being a number that is one out. 0 where no number could be."""
    match parent:
        case ast.Call(ast.Name("range"), arguments) if node in arguments:
            return 2.5
        case ast.Subscript(_, index) if node is index:
            return 3.5
        case ast.Slice():
            return 3
        case ast.Call(_, arguments) if node in arguments:
            return 4.5
        case ast.Compare() | ast.Return() | ast.Assign() | ast.Tuple() | ast.List():
            return 0 if isinstance(getattr(node, "ctx", None), ast.Store) else 5
    return 0


def _values(node: Node, code: Code, scope: Scope) -> Rewrites:
    parent = code.parent[node]
    match node:
        case ast.Constant(bool(value)):
            yield str(not value), Slip.VALUE, 2
        case ast.Constant(str(value)) if not isinstance(parent, ast.Expr):
            yield from _texts(value, node, code, scope)
        case ast.Constant(int(value)) if isinstance(parent, ast.Compare | ast.Assign):
            yield f'"{value}"', Slip.CONVERSION, 3
        case ast.List([]) | ast.Constant(None):
            loops = (each for each in scope.nodes if isinstance(each, ast.For))
            for item in (code.text(loop.target) for loop in loops):
                yield f"[{item}]" if isinstance(node, ast.List) else item, Slip.VALUE, 3.5
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            if all(_whole_number(item) is not None for item in items):
                yield re.sub(r"\d+", r'"\g<0>"', code.text(node)), Slip.CONVERSION, 2


def _texts(value: str, node: Node, code: Code, scope: Scope) -> Rewrites:
    text = code.text(node)
    for name in scope.variables:
        if value == name:
            yield name, Slip.VALUE, 1.5
        elif text[0] in "'\"" and (named := re.search(rf"\{{?\b{re.escape(name)}\b\}}?", text)):
            filled = f"f{text[: named.start()]}{{{name}}}{text[named.end() :]}"
            yield filled, Slip.VALUE, 1 if "{" in named[0] else 5
    if len(value) > LONGEST_KEY or "print" in names_in(code.parent[node]):
        return
    if value.isascii() and value.isdecimal():
        yield str(int(value)), Slip.CONVERSION, 3
    for other in value.lower(), value.upper(), value.strip():
        if other != value:
            yield _quoted(other), Slip.VALUE, 2.5
    for other in dict.fromkeys(["", " ", *code.short_texts]):
        if not other.strip():
            yield _quoted(other), Slip.VALUE, 4
        elif max(len(other), len(value)) == 1 or _likeness(value, other) > 0.6:
            # A text that is written only here is the likelier slip, and one that is lacking too.
            is_alone, is_lacking = code.short_texts[value] == 1, not code.short_texts[other]
            yield _quoted(other), Slip.VALUE, 5.5 - is_alone - is_lacking


def _quoted(value: str) -> str:
    return repr(value) if '"' in value or "'" in value else f'"{repr(value)[1:-1]}"'


def _variables(node: Node, code: Code, scope: Scope) -> Rewrites:
    text, parent = code.text(node), code.parent[node]
    if node is getattr(parent, "func", None) or isinstance(parent, ast.Expr):
        return
    is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
    is_unknown = isinstance(node, ast.Name) and not scope.knows(node)
    if text in scope.variables or is_unknown:
        beside = names_in(parent) if isinstance(parent, ast.Assign | ast.AugAssign) else []
        for name in scope.variables:
            likeness = max(
                _likeness(each, name) for each in [text, *beside] if each != name or each == text
            )
            cost = 4 - 2 * likeness - 2 * is_unknown
            is_idle = not scope.reads[name] and name in (*scope.parameters, *scope.stores)
            yield name, Slip.VARIABLE, cost - (is_read and is_idle)
        for phrase in scope.phrases if is_read else ():
            is_about_it = text in names_in(phrase)
            other = code.text(phrase)
            other = f"({other})" if _binds_looser(phrase, parent) else other
            yield other, Slip.VARIABLE, 4.5 if is_about_it else 7
        for name in scope.variables if is_read else ():
            yield f"{name}[{text}]", Slip.VARIABLE, 6 if _is_loop_variable(text, scope) else 8.5
        if is_read:
            yield f"{text}[0]", Slip.VARIABLE, 6.5
    elif is_read and isinstance(node, ast.Call | ast.Subscript | ast.Constant):
        if len(text) > LONGEST_KEY and isinstance(node, ast.Constant):
            return
        for name in scope.variables:
            yield name, Slip.VARIABLE, 6.5 - 2 * (name in text)


def _binds_looser(phrase: ast.expr, parent: ast.AST) -> bool:
    return isinstance(phrase, ast.BinOp) and isinstance(parent, ast.BinOp | ast.Attribute)


def _is_loop_variable(name: str, scope: Scope) -> bool:
    loops = (node for node in scope.nodes if isinstance(node, ast.For))
    return any(getattr(loop.target, "id", "") == name for loop in loops)


@lru_cache(maxsize=4_096)
def _likeness(name: str, other: str) -> float:
    """Two short names, such as x and y, are easily taken for each other."""
    return 0.6 if len(name) == len(other) <= 3 else SequenceMatcher(None, name, other).ratio()


def _calls(node: Node, code: Code, scope: Scope) -> Rewrites:
    text, parent = code.text(node), code.parent[node]
    name = getattr(node, "id", "") or getattr(node, "attr", "")
    if name and node is getattr(parent, "func", None):
        for other, cost in _other_functions(name, code):
            yield text.removesuffix(name) + other, Slip.FUNCTION, cost
    elif name in code.functions or name in code.commands:
        own = parameters_of(code.functions[name]) if name in code.functions else []
        yield f"{text}({', '.join(each for each in own if each != 'self')})", Slip.FUNCTION, 0.5
    elif isinstance(node, ast.Attribute) and (hasattr(str, name) or hasattr(list, name)):
        yield f"{text}()", Slip.FUNCTION, 0.5


def _arguments(node: Node, code: Code, scope: Scope) -> Rewrites:
    if not isinstance(node, ast.Call):
        return
    text = code.text(node)
    function, arguments = code.text(node.func), [code.text(each) for each in node.args]
    named = [ast.unparse(each) for each in node.keywords]
    if function in ("max", "min", "sorted") and not named:
        yield f"{text[:-1]}, key=len)", Slip.FUNCTION, 3
    if function == "print" and not named and arguments:
        yield f'{text[:-1]}, end="")', Slip.FUNCTION, 4.5
    for place in range(len(arguments)) if len(arguments) > 1 else ():
        fewer = [*arguments[:place], *arguments[place + 1 :], *named]
        yield f"{function}({', '.join(fewer)})", Slip.FUNCTION, 5.5
    if (own_function := code.functions.get(function)) and not named:
        for place, parameter in enumerate(wanted := parameters_of(own_function)):
            for more in dict.fromkeys([parameter, *scope.variables]):
                if len(wanted) == len(arguments) + 1:
                    longer = ", ".join([*arguments[:place], more, *arguments[place:]])
                    yield f"{function}({longer})", Slip.FUNCTION, 1 if more == parameter else 4


def _other_functions(name: str, code: Code) -> Iterator[tuple[str, float]]:
    for relatives in _RELATIVES:
        yield from ((other, 1.5 + len(relatives) / 2) for other in relatives if name in relatives)
    if name in code.functions:
        size = len(parameters_of(code.functions[name]))
        alike = (other for other, each in code.functions.items() if len(each.args.args) == size)
        yield from ((other, 5 - 3 * _likeness(name, other)) for other in alike)
    elif name in code.commands:
        yield from ((other, 4.5 - 2 * _likeness(name, other)) for other in code.commands)


def _orders(node: Node, code: Code, scope: Scope) -> Rewrites:
    pairs: list[tuple[ast.expr, ast.expr]] = []
    cost = 3.0
    match node:
        case ast.Subscript(ast.Subscript(_, first), second):
            pairs, cost = [(first, second)], 1.5
        case ast.Call(function, parts) if getattr(function, "id", "") != "print":
            pairs = list(combinations(parts[:5], 2))
        case ast.Tuple(parts) | ast.List(parts) if len(parts) <= 3:
            pairs = list(combinations(parts, 2))
        case ast.BinOp(first, _, second) if _whole_number(second) is None:
            pairs = [(first, second)]
        case ast.Compare(first, [ast.In() | ast.NotIn()], [second]):
            pairs = [(first, second)]
        case ast.IfExp(_, first, second):
            pairs = [(first, second)]
        case ast.Assign([first], ast.Name() | ast.Subscript() as second):
            pairs = [(first, second)]
    for first, second in pairs:
        yield (
            code.with_parts(node, {first: code.text(second), second: code.text(first)}),
            Slip.ORDER,
            cost,
        )


def _pairs(node: Node, code: Code, scope: Scope) -> Rewrites:
    """Two that go together, such as a row and a column, are mixed up with another two at once."""
    for first, second in _pairs_in(node):
        for others in scope.nodes:
            for one, other in _pairs_in(others):
                if code.text(one) != code.text(first) and code.text(other) != code.text(second):
                    text = code.with_parts(node, {first: code.text(one), second: code.text(other)})
                    alike = (
                        _likeness(code.text(a), code.text(b))
                        for a, b in [(first, one), (second, other)]
                    )
                    yield text, Slip.VARIABLE, 8 - 6 * min(alike)


def _pairs_in(node: Node) -> list[tuple[ast.expr, ast.expr]]:
    match node:
        case ast.Subscript(ast.Subscript(_, first), second) | ast.Call(_, [*_, first, second]):
            is_text = isinstance(first, ast.Constant) or isinstance(second, ast.Constant)
            return [] if is_text else [(first, second)]
    return []


def _conversions(node: Node, code: Code, scope: Scope) -> Rewrites:
    text, parent = code.text(node), code.parent[node]
    is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
    is_value = node is not getattr(parent, "func", None) and not isinstance(parent, ast.Expr)
    if isinstance(node, _Operand) and is_read and is_value:
        is_fresh = isinstance(node, ast.Call) and re.search(r"\binput\(|\.read", text)
        for form in _CONVERSIONS:
            is_familiar = form.replace("{}", "").rstrip(")") in code.program.source
            yield form.format(text), Slip.CONVERSION, (3 if is_fresh else 6.5) - is_familiar / 2
    if isinstance(parent, ast.For | ast.comprehension) and node is parent.iter:
        for form in "range({})", "range(len({}))", "{}.values()", "{}[:]":
            yield form.format(text), Slip.CONVERSION, 4
    match node:
        case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [inner])]):
            yield code.text(inner), Slip.CONVERSION, 4
        case ast.Call(ast.Attribute(inner), []) | ast.Call(_, [inner]) if is_value:
            yield code.text(inner), Slip.CONVERSION, 4.5
        case ast.Subscript(inner, _, ast.Load()) | ast.List([inner]):
            yield code.text(inner), Slip.CONVERSION, 4.5


def _dropped_values(node: Node, code: Code, scope: Scope) -> Rewrites:
    match node:
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield code.with_operator(node, left, right, "="), Slip.STORING, 0
        case ast.Expr(ast.BinOp(left, operator, right)) if type(operator) in _SIGNS:
            sign = f"{_SIGNS[type(operator)]}="
            yield code.with_operator(node, left, right, sign), Slip.STORING, 0
        case ast.Expr(ast.Call(ast.Name("print"), [value])) if scope.parameters or scope.stores:
            is_message = isinstance(value, ast.Constant) and isinstance(value.value, str)
            yield f"return {code.text(value)}", Slip.STORING, 6 if is_message else 2.5
        case ast.Expr(ast.Call(ast.Name("print"))) | ast.Expr(ast.Constant()):
            pass
        case ast.Expr(value):
            yield f"return {code.text(value)}", Slip.STORING, 3
            for name in scope.variables:
                cost = 2 if name in names_in(value) else 5
                yield f"{name} = {code.text(value)}", Slip.STORING, cost
            given = [each.id for each in getattr(value, "args", ()) if isinstance(each, ast.Name)]
            for pair in pairwise(given):
                yield f"{', '.join(pair)} = {code.text(value)}", Slip.STORING, 4.5


def _storing(node: Node, code: Code, scope: Scope) -> Rewrites:
    match node:
        case ast.Assign([target], value):
            yield from _other_assignments(node, target, value, code)
        case ast.AugAssign(target, _, value):
            yield code.with_operator(node, target, value, "="), Slip.STORING, 3.5
            yield f"{code.text(target)}.append({code.text(value)})", Slip.STORING, 4
        case ast.Return(None):
            for name in "True", "False", *scope.variables:
                yield f"return {name}", Slip.STORING, 3.5
        case ast.Return(ast.expr() as value):
            yield code.text(value), Slip.KEYWORD, 5
            yield f"print({code.text(value)})", Slip.KEYWORD, 4.5


def _other_assignments(node: Node, target: ast.expr, value: ast.expr, code: Code) -> Rewrites:
    name, text = code.text(target), code.text(value)
    if isinstance(value, ast.UnaryOp) and text[0] in "+-":
        yield f"{name} {text[0]}= {text[1:]}", Slip.STORING, 0.5
    if isinstance(value, ast.Call) and text.startswith(f"{name}."):
        yield text, Slip.STORING, 1.5
    if name not in text:
        yield code.with_operator(node, target, value, "+="), Slip.STORING, 2.5
        yield code.with_operator(node, target, value, "-="), Slip.STORING, 4.5
        yield f"{name}.append({text})", Slip.STORING, 4.5


_RULES: tuple[Callable[[Node, Code, Scope], Rewrites], ...] = (
    _operators,
    _conditions,
    _numbers,
    _values,
    _variables,
    _calls,
    _arguments,
    _orders,
    _pairs,
    _conversions,
    _dropped_values,
    _storing,
)
