"""Loops that end at once or never, and lines that cannot be reached."""

import ast
from ast import unparse
from collections.abc import Iterable
from itertools import takewhile
from typing import cast

from outfox.runner.explain.quiet.findings import (
    Finding,
    Scope,
    line_after,
    name_of,
    names_in,
    rewritten,
    swap,
    uses_of,
    within,
)
from outfox.runner.outline import reachable
from outfox.wording import listing

_LOOPS = ast.For | ast.While
_JUMPS = ast.Return | ast.Break | ast.Continue
_WAYS_OUT = ast.Return | ast.Break | ast.Raise | ast.Yield | ast.YieldFrom | ast.Assert | ast.Await
_COMPARING = ast.Name | ast.Constant | ast.Compare | ast.BoolOp | ast.UnaryOp | ast.BinOp


def returns_in_first_turn(node: ast.AST, scope: Scope) -> Finding | None:
    if not isinstance(node, ast.For | ast.While) or node.orelse:
        return None
    match node.body:
        case [_, *_, ast.Return() as last]:
            if isinstance(node, ast.For) and names_in(within(node.target), ast.Store) & names_in(
                within(last)
            ):
                return None  # a way to take just the first item
        case [*_, ast.If(body=[*_, ast.Return()], orelse=[ast.Return() as last])]:
            pass
        case _:
            return None
    if any(isinstance(part, ast.Continue | ast.Break) for part in within(node)):
        return None
    if isinstance(node, ast.While) and isinstance(node.test, ast.Constant):
        return None  # nothing could come after it
    advice = (
        f"The loop on line {node.lineno} never gets a second turn, because a return ends the "
        "function in the first. Put this return after the loop, lined up with the loop's first "
        "line."
    )
    outside = f"pass\n{' ' * node.col_offset}{unparse(last)}"
    return Finding(last.lineno, advice, (swap(last, outside),))


def ends_the_game_in_first_turn(node: ast.AST, scope: Scope) -> Finding | None:
    """`grab_flag()` that is still indented under the loop that it should follow."""
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id=name))) if (
            name in scope.vocabulary.last_commands
        ):
            loops = list(takewhile(lambda part: isinstance(part, _LOOPS), scope.around(node)))
        case _:
            return None
    if not loops or not isinstance(inner := loops[0], _LOOPS) or node not in inner.body[1:]:
        return None
    if any(isinstance(part, _JUMPS) for part in within(inner)):
        return None
    loop = cast(ast.stmt, loops[-1])
    word = type(loop).__name__.lower()
    advice = (
        f"This line is indented inside a loop, so it ends the game the first time round. Move it "
        f"out, to line up with the {word} on line {loop.lineno}: click at its first letter, and "
        "press Backspace."
    )
    return Finding(node.lineno, advice, (swap(node, "pass"), line_after(loop, unparse(node), loop)))


def never_reached(node: ast.AST, scope: Scope) -> Finding | None:
    if not isinstance(node, _JUMPS):
        return None
    parent = scope.parent[node]
    blocks = [getattr(parent, field, []) for field in ("body", "orelse", "finalbody")]
    block = next(block for block in blocks if node in block)
    rest = block[block.index(node) + 1 :]
    if not rest or isinstance(rest[0], _JUMPS | ast.Pass):
        return None
    if isinstance(rest[0], ast.Expr) and isinstance(rest[0].value, ast.Constant | ast.Yield):
        return None
    word = type(node).__name__.lower()
    advice = f"This line never runs, because the {word} on line {node.lineno} always comes first."
    moved = (swap(node, "pass"), line_after(rest[-1], unparse(node), node))
    return Finding(rest[0].lineno, advice, moved)


def condition_never_changes(node: ast.AST, scope: Scope) -> Finding | None:
    if not isinstance(node, ast.While):
        return None
    parts = [part for part in ast.walk(node.test) if isinstance(part, ast.expr)]
    names, inside = names_in(parts), list(within(node))
    if not names or not all(isinstance(part, _COMPARING) for part in parts):
        return None
    if names & (names_in(inside, ast.Store) | scope.shared) or not names <= scope.values.keys():
        return None
    if _may_be_left(node, inside, scope) or any(_may_change(name, parts, scope) for name in names):
        return None
    advice = (
        f"Nothing in this loop changes {listing(sorted(names), 'or')}, so once the loop has begun, "
        "its condition stays true for ever. Set the new value inside the loop."
    )
    again = [
        line_after(node.body[-1], f"{name} = {unparse(value)}", node.body[-1])
        for name in sorted(names)
        if isinstance(value := scope.given_to(name)[0], ast.Call)
    ]
    return Finding(node.lineno, advice, tuple(again))


def removes_while_looping(node: ast.AST, scope: Scope) -> Finding | None:
    if not isinstance(node, ast.For) or not isinstance(node.iter, ast.Name):
        return None
    inside = list(within(node))
    if any(isinstance(part, ast.Break | ast.Return) for part in inside):
        return None
    for part in inside:
        match part:
            case ast.Attribute(value=ast.Name(id=name), attr="remove") if (
                name == node.iter.id and name not in names_in(inside, ast.Store)
            ):
                advice = (
                    f"This loop skips an item each time line {part.lineno} removes one from "
                    f"{name}. Go through a copy: for {unparse(node.target)} in list({name}):"
                )
                return Finding(node.lineno, advice, (swap(node.iter, f"list({name})"),))
    return None


def starts_again_each_turn(node: ast.AST, scope: Scope) -> Finding | None:
    """`total = 0` inside the loop that adds to it, where only the code after the loop reads it."""
    match node:
        case ast.For(
            body=[
                ast.Assign(
                    targets=[ast.Name(id=name)],
                    value=ast.Constant(value=0 | "") | ast.List(elts=[]),
                ) as reset,
                *rest,
            ]
        ) if rest and [
            v for v in scope.given_to(name) if isinstance(v, ast.Constant | ast.List)
        ] == [reset.value]:
            inside = list(within(*rest))
        case _:
            return None
    uses = uses_of(name, inside)
    if not uses or not all(_adds_to(use, scope) for use in uses):
        return None
    if any(isinstance(part, ast.For | ast.While | ast.Break) for part in inside):
        return None
    advice = (
        f"This sets {name} back in every turn of the loop, so only the last turn counts. Move it "
        "above the loop."
    )
    above = swap(node, "")._replace(
        end=(node.lineno, node.col_offset), text=f"{unparse(reset)}\n{' ' * node.col_offset}"
    )
    return Finding(reset.lineno, advice, (above, swap(reset, "pass")))


def replaces_its_total(node: ast.AST, scope: Scope) -> Finding | None:
    """`total = row.count("x")` in a loop, after `total = 0`"""
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            loop = scope.parent[node]
        case _:
            return None
    match [other for other in scope.given_to(name) if other is not value]:
        case [ast.Constant(value=0)] if isinstance(loop, ast.For) and node in loop.body:
            inside = list(within(loop))
        case _:
            return None
    is_a_sum = ".count(" in unparse(value) or {"total", "sum"} & set(name.lower().split("_"))
    if not is_a_sum or name in names_in(inside) or any(isinstance(n, _WAYS_OUT) for n in inside):
        return None
    reason = f"This replaces {name} in every turn of the loop, so only the last turn counts."
    return rewritten(node, reason, f"{name} += {unparse(value)}")


def worked_out_only_once(node: ast.AST, scope: Scope) -> Finding | None:
    """`while "_" in board:`, where the board was made from things that the loop changes."""
    match node:
        case ast.Compare(
            left=ast.Constant(), ops=[ast.In() | ast.NotIn()], comparators=[ast.Name(id=name)]
        ):
            loop = scope.statement_of(node)
        case _:
            return None
    match scope.given_to(name):
        case [ast.Call(func=ast.Name(id=maker)) as call] if (
            isinstance(loop, ast.While) and maker in scope.top.functions
        ):
            inside = list(within(*loop.body))
        case _:
            return None
    uses = uses_of(name, inside)
    changed = names_in(inside, ast.Store) | {
        unparse(part.value)
        for part in inside
        if isinstance(part, ast.Attribute) and part.attr in ("append", "add")
    }
    if not changed & names_in(within(call)) or not all(_only_reads(use, scope) for use in uses):
        return None
    again = f"{name} = {unparse(call)}"
    advice = (
        f"{name} is worked out once, on line {call.lineno}, and nothing in this loop changes it. "
        f"Work it out again at the end of each turn: {again}"
    )
    return Finding(loop.lineno, advice, (line_after(loop.body[-1], again, loop.body[-1]),))


def empty_range(node: ast.AST, scope: Scope) -> Finding | None:
    match node:
        case ast.For(
            iter=ast.Call(
                func=ast.Name(id="range"),
                args=[ast.Constant(value=int() as start), ast.Constant(value=int() as stop)],
            )
        ) if start > stop:
            reason = "This loop never runs, because range counts upwards unless it is given a step."
            return rewritten(node.iter, reason, f"range({start}, {stop}, -1)")
    return None


def _only_reads(use: ast.Name, scope: Scope) -> bool:
    match scope.parent[use]:
        case ast.Call(func=ast.Name(id="print" | "len" | "list") | ast.Attribute(attr="join")):
            return True
        case parent:
            return isinstance(parent, ast.Compare | ast.FormattedValue | ast.BinOp)


def _adds_to(use: ast.Name, scope: Scope) -> bool:
    match scope.statement_of(use):
        case ast.AugAssign(target=target) | ast.Assign(targets=[target], value=ast.BinOp()):
            return unparse(target) == use.id
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=target, attr="append"))):
            return target is use
    return False


def _may_be_left(loop: ast.While, inside: list[ast.AST], scope: Scope) -> bool:
    if any(isinstance(part, ast.Try) for part in scope.around(loop)):
        return True
    if any(isinstance(part, _WAYS_OUT) for part in inside):
        return True
    functions = scope.top.functions

    def uses(name: str) -> Iterable[str]:
        return map(name_of, within(functions[name])) if name in functions else ()

    used = reachable(map(name_of, inside), uses)
    run = (part for name in used & functions.keys() for part in within(functions[name]))
    endings = {"exit", "quit", "_exit", *scope.vocabulary.last_commands}
    return bool(used & endings) or any(isinstance(part, ast.Raise) for part in run)


def _may_change(name: str, test: list[ast.expr], scope: Scope) -> bool:
    """A list can change without being set again, and through another name too."""
    is_ordered = any(
        isinstance(part, ast.Compare)
        and isinstance(part.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        for part in test
    )
    return not is_ordered and not all(_is_fixed(value, scope) for value in scope.given_to(name))


def _is_fixed(value: ast.expr | None, scope: Scope) -> bool:
    match value:
        case ast.Call(func=ast.Name(id=name)):
            return name in ("input", "int", "float", "len", *scope.vocabulary.commands)
        case ast.Call(func=ast.Attribute(attr="lower" | "upper" | "strip")):
            return True
    return isinstance(value, ast.Constant | ast.Compare)


RULES = (
    returns_in_first_turn,
    ends_the_game_in_first_turn,
    never_reached,
    condition_never_changes,
    removes_while_looping,
    starts_again_each_turn,
    replaces_its_total,
    worked_out_only_once,
    empty_range,
)
