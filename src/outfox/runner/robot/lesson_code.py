"""The code that belongs to one lesson, in a file that holds them all."""

import ast
from collections.abc import Iterable, Iterator

from outfox import robot
from outfox.runner.guard.counters import Function
from outfox.runner.outline import reachable

_VERBS = ("move", "turn", "destroy", "grab")
_ACTIONS = {name for name in robot.__all__ if name.startswith(_VERBS)}


def reached(tree: ast.Module, name: str) -> list[ast.stmt]:
    """The top-level statements that define this name, and then all that those use in turn."""
    definitions: dict[str, list[ast.stmt]] = {}
    for statement in tree.body:
        for defined in names_set_by(statement):
            # Python keeps only the last def, but any other statement may build on what was there.
            is_def = isinstance(statement, Function | ast.ClassDef)
            definitions[defined] = [*([] if is_def else definitions.get(defined, [])), statement]

    def used_by(statement: ast.stmt) -> list[ast.stmt]:
        return [each for used in outer_names(statement) for each in definitions.get(used, ())]

    own = definitions.get(name, [])
    return [*own, *reachable(own, used_by).difference(own)]


def names_set_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {statement.name}
        case ast.Import() | ast.ImportFrom():
            return {each.asname or each.name.partition(".")[0] for each in statement.names}
    return _names(statement, ast.Store)


def outer_names(statement: ast.stmt) -> set[str]:
    """The names that it looks up in the file. A function's own variables are not among them."""
    used = _names(statement, ast.Load)
    if not isinstance(statement, Function):
        return used
    own = _names(statement, ast.Store)
    own |= {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
    for node in ast.walk(statement):
        if isinstance(node, ast.Global):
            own -= set(node.names)
    return used - own


def line_count(statements: Iterable[ast.stmt]) -> int:
    """As if each statement had a line to itself, and so had each command that does something."""
    return sum(_lines(node) for node in _nodes(statements) if isinstance(node, ast.stmt))


def loops_in(statements: Iterable[ast.stmt]) -> set[str]:
    kinds: dict[type, str] = {ast.For: "for", ast.comprehension: "for", ast.While: "while"}
    return {kinds[type(node)] for node in _nodes(statements) if type(node) in kinds}


def keywords_in(statements: Iterable[ast.stmt]) -> set[str]:
    """Those that a lesson can ask for. An elif is an else too."""
    found = set()
    for node in _nodes(statements):
        match node:
            case ast.While() | ast.And() | ast.Or():
                found.add(type(node).__name__.lower())
            case ast.If(orelse=[ast.If() as other]) if other.col_offset == node.col_offset:
                found |= {"elif", "else"}
            case ast.If(orelse=[_, *_]) | ast.IfExp():
                found.add("else")
    return found


def _lines(statement: ast.stmt) -> int:
    match statement:
        case ast.Pass() | ast.Import() | ast.ImportFrom() | ast.Expr(value=ast.Constant()):
            return 0
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return action_count(statement)  # looking for a bug costs nothing
    return 1 if hasattr(statement, "body") else max(1, action_count(statement))


def action_count(statement: ast.stmt) -> int:
    """How many commands it calls, the sensors aside."""
    called = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
    return sum(isinstance(name, ast.Name) and name.id in _ACTIONS for name in called)


def _nodes(statements: Iterable[ast.stmt]) -> Iterator[ast.AST]:
    return (node for statement in statements for node in ast.walk(statement))


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    nodes = ast.walk(tree)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}
