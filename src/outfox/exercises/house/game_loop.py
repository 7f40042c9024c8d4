"""Inside the probe: reads the loop of a student's game for what could explain a failure.

What it finds is only a suspect. A judge names one as the cause if the game then went that way.
"""

import ast

from outfox.exercises.house.reports import Suspects
from outfox.runner.guard.counters import Function
from outfox.runner.guard.randomness import words_in
from outfox.runner.outline import reachable


def suspects(tree: ast.Module) -> Suspects:
    nodes = list(ast.walk(tree))
    loops = [node for node in nodes if isinstance(node, ast.While) and _calls(node, "print_house")]
    if not loops:
        return Suspects()
    loop, found = loops[-1], Suspects()  # the innermost loop
    for call in _calls(loop, "build_house"):
        found.reloading = call.lineno
    shared = {
        n for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for n in node.names
    }
    changed = shared | {
        node.id
        for node in ast.walk(loop)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    drawing = _calls(loop, "print_house")[0]
    for axis, argument in zip(("row", "col"), drawing.args[1:], strict=False):
        if isinstance(argument, ast.Name) and argument.id not in changed:
            found.drawing, found.unchanged[axis] = drawing.lineno, argument.id
    functions = [node for node in nodes if isinstance(node, Function)]
    if not _may_ask(loop, functions):
        around = [each for each in functions if loop in ast.walk(each)]
        body = around[-1].body if around else [s for s in tree.body if not isinstance(s, Function)]
        before = [c.lineno for s in body for c in _calls(s, "input") if c.lineno < loop.lineno]
        found.deaf_loop, found.asking = loop.lineno, max(before, default=loop.lineno)
    return found


def dropped_answers(tree: ast.Module) -> set[str]:
    """The functions that are only ever called on a line of their own."""
    nodes = list(ast.walk(tree))
    statements = [node.value for node in nodes if isinstance(node, ast.Expr)]
    alone = {call.func for call in statements if isinstance(call, ast.Call)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    return {node.id for node in names if node in alone} - {n.id for n in names if n not in alone}


def _calls(tree: ast.AST, name: str) -> list[ast.Call]:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if isinstance(call.func, ast.Name) and call.func.id == name]


def _may_ask(loop: ast.While, functions: list[ast.FunctionDef | ast.AsyncFunctionDef]) -> bool:
    """Whether the loop reaches `input`, or a function that uses it."""
    bodies = {function.name: function for function in functions}

    def uses(name: str) -> set[str]:
        return words_in(bodies[name]) if name in bodies else set()

    return not reachable(words_in(loop), uses).isdisjoint(["input", "stdin"])
