"""Tells from a robot's code whether its random numbers can change only what it prints.

Luck is followed from the imports through each name that it reaches. Every statement that reads
such a name must be one that can only print. What is not understood counts against the program.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator

from outfox.runner.explain.quiet.findings import name_of, names_in

_DRAWS = {
    *("random", "randint", "randrange", "choice", "choices", "sample", "uniform", "gauss"),
    *("seed", "Random"),
}
_WITHOUT_LUCK = {"outfox", "math", "time", "string", "itertools", "collections"}
_HARD_TO_FOLLOW = {"eval", "exec", "getattr", "globals", "locals", "vars", "__import__", "modules"}
_HARMLESS_CALLS = {
    *("print", "sleep", "str", "int", "float", "len", "range", "round", "list", "repr", "chr"),
    *("light_sensor", "ultrasonic", "boulder_ahead"),
    *dir(str),
    *_DRAWS,  # not shuffle, which changes a list that may have another name too
}
_HARMLESS_STATEMENTS = (
    *(ast.Expr, ast.Assign, ast.AugAssign, ast.If, ast.For, ast.Pass),
    *(ast.FunctionDef, ast.Return, ast.Import, ast.ImportFrom),
)


def is_only_for_show(tree: ast.Module) -> bool:
    nodes = list(ast.walk(tree))
    lucky = {"random", *(name for node in nodes for name in _imported_luck(node))}
    has_class = any(isinstance(node, ast.ClassDef) for node in nodes)
    if has_class or "*" in lucky or not _HARD_TO_FOLLOW.isdisjoint(map(name_of, nodes)):
        return False
    functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    allowed = (_HARMLESS_CALLS | functions) - names_in(nodes, ast.Store) - parameters
    readers = _readers(tree)
    unfollowed = list(lucky)
    while unfollowed:
        for statement, function in readers[unfollowed.pop()]:
            parts = list(ast.walk(statement))
            if not all(_is_harmless(part, allowed) for part in parts):
                return False
            reached = {name for part in parts for name in _reached(part, function, functions)}
            unfollowed += reached - lucky
            lucky |= reached
    return True


def _imported_luck(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        kept = (each for each in node.names if _package(each.name) not in _WITHOUT_LUCK)
        return [each.asname or _package(each.name) for each in kept]
    if not isinstance(node, ast.ImportFrom):
        return []
    if _package(node.module or "") in _WITHOUT_LUCK:
        return [each.asname or each.name for each in node.names if each.name == "random"]
    names = [each.asname or each.name for each in node.names]
    if (node.module, names) == ("random", ["*"]):
        import random  # most robots never load it

        return list(random.__all__)
    return names


def _package(module: str) -> str:
    return module.partition(".")[0]


def _readers(tree: ast.Module) -> dict[str, list[tuple[ast.AST, str]]]:
    """For each name, the statements that read it, each with its function. A def reads its own."""
    readers: dict[str, list[tuple[ast.AST, str]]] = defaultdict(list)
    waiting: list[tuple[ast.AST, ast.AST, str]] = [(tree, tree, "")]
    while waiting:
        node, statement, function = waiting.pop()
        if isinstance(node, ast.stmt):
            statement = node
        if isinstance(node, ast.FunctionDef):
            function = node.name
            readers[function].append((node, function))
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            readers[name_of(node)].append((statement, function))
        waiting += [(part, statement, function) for part in ast.iter_child_nodes(node)]
    return readers


def _is_harmless(node: ast.AST, allowed_calls: set[str]) -> bool:
    if isinstance(node, ast.stmt):
        return isinstance(node, _HARMLESS_STATEMENTS)
    if isinstance(node, ast.Call):
        return name_of(node.func) in allowed_calls
    if isinstance(node, ast.Attribute | ast.Subscript):
        return isinstance(node.ctx, ast.Load)
    return not isinstance(node, ast.Yield | ast.YieldFrom)


def _reached(node: ast.AST, function: str, functions: set[str]) -> Iterator[str]:
    """The names to which luck spreads from this part of a statement that depends on it."""
    if isinstance(node, ast.Return):
        yield function
    elif isinstance(node, ast.arg):
        yield node.arg
    elif isinstance(node, ast.Name) and (isinstance(node.ctx, ast.Store) or node.id in functions):
        yield node.id
