"""What can be told of the learner's own functions without running them."""

import ast

from outfox.runner.explain.quiet.conditions import TEXT_METHODS, TEXT_TESTS
from outfox.runner.explain.quiet.findings import Scope, names_in, within
from outfox.runner.guard.counters import Function
from outfox.runner.outline import reachable

_ONLY_ANSWER = {"len", "abs", "min", "max", "sum", "str", "round", "sorted", "reversed", "range"}
_ONLY_ANSWER |= {"list", "dict", "set", "tuple", "enumerate", "zip", "any", "all", "defaultdict"}
_ONLY_LOOK = {"get", "keys", "values", "items", "count", "join", *TEXT_METHODS, *TEXT_TESTS}
_EFFECTS = ast.Raise | ast.Assert | ast.Global | ast.Import | ast.ImportFrom | ast.With


def plain_function(name: str, scope: Scope) -> Function | None:
    function = scope.top.functions.get(name)
    is_hidden = scope.has_variable(name) or (
        scope is not scope.top and name in scope.functions and scope.functions[name] is not function
    )
    return None if not function or is_hidden or function.decorator_list else function


def gives_a_value(function: Function) -> bool:
    return any(
        isinstance(node, ast.Yield | ast.YieldFrom) or (isinstance(node, ast.Return) and node.value)
        for node in within(function)
    )


def only_answers(name: str, scope: Scope) -> bool:
    """Whether to call this function can have no use but its answer."""
    if not (function := plain_function(name, scope)):
        return False
    answers = (node.value for node in within(function) if isinstance(node, ast.Return))
    if not any(answer and not isinstance(answer, ast.Constant) for answer in answers):
        return False
    run = reachable([function], lambda each: _functions_called(scope.of(each)))
    return all(_changes_nothing(scope.of(each)) for each in run)


def _functions_called(scope: Scope) -> list[Function]:
    names = names_in(node.func for node in scope.nodes if isinstance(node, ast.Call))
    return [function for name in names if (function := plain_function(name, scope))]


def _changes_nothing(scope: Scope) -> bool:
    """But for the lists and dictionaries that it makes itself, and the functions that it calls."""
    for node in scope.nodes:
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in _ONLY_ANSWER or plain_function(
                name, scope
            ):
                pass
            case ast.Call(func=ast.Attribute()) | ast.Attribute(ctx=ast.Load()) if _looks(node):
                pass
            case (
                ast.Call(func=ast.Attribute())
                | ast.Attribute()
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                if not _is_its_own(node, scope):
                    return False
            case ast.Call() | ast.AugAssign(value=ast.List()):
                return False
            case _ if isinstance(node, _EFFECTS):
                return False
    return True


def _looks(node: ast.AST) -> bool:
    return getattr(getattr(node, "func", node), "attr", None) in _ONLY_LOOK


def _is_its_own(node: ast.AST, scope: Scope) -> bool:
    """Whether this is part of something that starts empty in the function."""
    while isinstance(node, ast.Call | ast.Attribute | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    starts = scope.given_to(node.id) if isinstance(node, ast.Name) else [None]
    empty = ("[]", "{}", "list()", "dict()", "set()", "defaultdict(list)")
    return all(start and ast.unparse(start) in empty for start in starts)
