"""Ranks repairs that all compile, such as the places where a lost bracket could go."""

import ast
import re
from collections.abc import Iterable

from outfox.runner.explain.mistakes import IN_PLACE
from outfox.runner.explain.quiet.findings import name_of
from outfox.runner.explain.syntax.line import Line, Names, Repair, shape_of
from outfox.runner.guard.counters import COMPILE_ERRORS
from outfox.runner.program import Program

_TAKE_ONE = {"len", "int", "float", "str", "input", "list", "abs", "append", "join", "choice"}
_TAKE_NONE = {"lower", "upper", "keys", "values", "items", "read", "splitlines", "isalpha"}
_NO_QUESTIONS = _TAKE_ONE - {"append"}
_NO_QUESTIONS |= {"range", "strip", "count", "index", "get", "sum", "max", "min"}
_GIVE_NONE = {"print", *IN_PLACE}
_QUESTIONS = ast.Compare | ast.BoolOp
_TOUCHING = r'"\x01*"(?= *"|\w)|\w\w"\x01*"'  # text with no sign beside it
_LIKE_CODE = r"\)\.\w|\) as \w|[\w\"], *$|^ *[,+] | [+=]=? |\w=\w| in \w+$|\w\(|^\w+, $|['’”;]$|^$"
# A gap such as %d, which no comma fills, or a name= that print does not take.
_BAD_PRINT = r"^print\((?:'[^']*(?:%[\d.]*[dfis]|\{\})[^']*',|\w+=(?<!end=|sep=))"
_PLAINLY_ODD = 2


def likeliest(line: Line, repairs: Iterable[Repair], fact: str) -> list[Repair]:
    """Those that make a whole line, least odd first. Unless one stands out, each gives the fact."""
    scores: dict[str, tuple[int, str, Repair]] = {}
    for repair in repairs:
        if repair.code not in scores and (tree := _parsed(repair.code)):
            score = sum(_oddness(node, line.names) for node in ast.walk(tree))
            score += 3 * len(re.findall(_TOUCHING, shape_of(repair.code)))
            scores[repair.code] = score, ast.dump(tree).replace(" ", ""), repair
    if not (ranked := sorted(scores.values(), key=lambda scored: scored[0])):
        return []
    least, meant, best = ranked[0]
    # Most signs are lost at the end of the line, so another place needs a clearer lead.
    lead = 1 if best.code.rstrip(")]}:'\"") == line.code.rstrip(")]}:'\"") else _PLAINLY_ODD
    has_rival = any(score < least + lead and meaning != meant for score, meaning, _ in ranked)
    is_clear = not has_rival and not is_odd(best.code, line.names)
    return [
        repair if is_clear and repair is best else Repair(repair.code, fact, is_guess=True)
        for _, _, repair in ranked
    ]


def is_odd(code: str, names: Names) -> bool:
    """Whether a part makes little sense, such as a name that the file lacks."""
    nodes = ast.walk(tree) if (tree := _parsed(code)) else ()
    return any(_oddness(n, names) + isinstance(n, ast.Call) >= _PLAINLY_ODD for n in nodes)


def is_useless(code: str) -> bool:
    """Whether a line that compiles still cannot be what was meant."""
    tree = _parsed(code)
    match tree and tree.body:
        case [ast.Expr(value=ast.Subscript() | ast.Compare() | ast.Attribute())]:
            return True  # its value is thrown away
        case [ast.For(iter=ast.Name("range") | ast.Call(ast.Name("range"), []) | ast.Compare())]:
            return True  # it has nothing to go through
    return False


def _parsed(code: str) -> ast.Module | None:
    code = re.sub(r"^elif\b", "if", code)
    try:
        return Program("", f"{code} pass" if code.endswith(":") else code).tree
    except COMPILE_ERRORS:
        return None


def _oddness(node: ast.AST, names: Names) -> int:
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            return 2 * (not names.has(name)) + (
                name in names.functions and name not in names.variables
            )
        case ast.Attribute(value=owner, attr=name):
            is_pointless = isinstance(owner, ast.Constant) and name not in ("join", "format")
            is_pointless |= isinstance(owner, ast.Call) and name_of(owner.func) in _GIVE_NONE
            return 1 + is_pointless
        case ast.Call():
            return _odd_call(node, names)
        case ast.Subscript(value=owner, slice=index):
            return 2 * isinstance(index, _QUESTIONS | ast.Tuple | ast.List) + 2 * isinstance(
                owner, ast.Constant | ast.List
            )
        case ast.Constant(value=str() as text):
            is_unpaired = text.count("(") != text.count(")") or text.count("[") != text.count("]")
            joined = re.search(r"[+,] *(\w+)$", text)
            return bool(joined and names.has(joined[1])) + (
                2 * is_unpaired + 2 * (text.count('"') % 2) + len(re.findall(_LIKE_CODE, text))
            )
        case ast.Expr(value=value) | ast.If(test=ast.Tuple() as value):
            return 2 * (not isinstance(value, ast.Call))
        case ast.Assign(targets=[ast.Name()], value=ast.Tuple()):
            return 1
        case (
            ast.Tuple(elts=[] | [_])
            | ast.Set(elts=[_])
            | ast.Dict(keys=[])
            | ast.UnaryOp(operand=ast.Constant(value=str()))
        ):
            return 2
        case ast.Tuple(elts=items) | ast.List(elts=items):
            return any(isinstance(item, _QUESTIONS) for item in items)
    return 0


def _odd_call(call: ast.Call, names: Names) -> int:
    """A function or method was counted as odd, which it is unless it is called."""
    name = name_of(call.func)
    given = len(call.args) + len(call.keywords)
    is_expected = isinstance(call.func, ast.Attribute) or (
        name in names.functions and name not in names.variables
    )
    return (
        (-1 if is_expected else 1 if isinstance(call.func, ast.Name) else 2)
        + 2 * bool(name == "print" and re.search(_BAD_PRINT, ast.unparse(call)))
        + 2 * (name in _TAKE_ONE and (given > 1 or (not given and name not in ("input", "list"))))
        + 2 * (name in _TAKE_NONE and given > 0)
        + 2 * (name in _NO_QUESTIONS and any(isinstance(a, _QUESTIONS) for a in call.args))
        + 2 * (name == "range" and not given)
        + (given == 1 and name != "append" and any(isinstance(a, ast.Tuple) for a in call.args))
        + (
            name in ("len", "input", "str")
            and any(
                isinstance(a, ast.BinOp)
                and isinstance(a.right, ast.Constant)
                and (name == "str") == isinstance(a.right.value, str)
                for a in call.args
            )
        )
    )
