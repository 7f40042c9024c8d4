"""Where commands belong: a function that is not written, and lines outside every function."""

import ast
from collections.abc import Collection
from dataclasses import replace

from outfox.robot.levels import ANY_LEVEL
from outfox.robot.proof.challenge import Challenge
from outfox.runner.guard.counters import tree_or_empty
from outfox.runner.outline import Outline
from outfox.runner.program import Program


def without_own_calls(program: Program, played: Collection[str]) -> Program:
    """With an empty line for each like `any_level()` or `main()` that starts a played function.

    Other programs end with such a line, so it is a harmless habit: outfox makes the call itself.
    """
    body = tree_or_empty(program).body
    starters = {
        function.name
        for function in program.outline.matching(".*")
        if function.name in played or any(each.calls & set(played) for each in function.body)
    }
    lines = list(program.lines)
    for node in body:
        match node:
            case ast.Expr(value=ast.Call(func=ast.Name(id=name))) if name in starters:
                is_alone = sum(other.end_lineno == node.lineno for other in body) == 1
                if is_alone and node.end_lineno == node.lineno:
                    lines[node.lineno - 1] = ""
    return program if lines == program.lines else replace(program, source="\n".join(lines))


def not_written(outline: Outline, challenge: Challenge) -> str:
    name = challenge.functions[0]
    if function := outline.top_level.get(name):
        place = "in place of its pass" if "pass" in function.names else "under its def line"
        return f"{name}() has no commands in it yet. Write them {place}."
    missing = f"There is no {name}() with commands in it yet."
    if challenge.arguments:
        return f"{missing} Add a def line for it, and write your commands under that."
    if name in ANY_LEVEL or challenge.other_functions:
        return f"{missing} Add this line, and write your commands under it: def {name}():"
    return (
        f"{missing} Write your commands in any_level(), which plays every level, "
        f"or add a function for this level that starts: def {name}():"
    )


def outside_a_function(outline: Outline, line: int, challenge: Challenge) -> str | None:
    """For a command that ran while the file was loading. None if the usual advice fits."""
    functions = [each for each in outline.matching(".*") if each.line < line]
    is_lesson, name = bool(challenge.other_functions), challenge.functions[0]
    stray = {name for each in outline.statements if each.line == line for name in each.calls}
    if own := [each for each in challenge.functions if each in stray]:
        return f"Don't call {own[0]}() yourself: outfox calls it. Take the call out."
    if functions:
        return (
            "This line is outside every function, so it runs before the robot is ready. "
            f"Move it in by four spaces, to make it a part of {functions[-1].name}()."
        )
    if is_lesson:
        return f"Commands belong under the def line of {name}(), moved in by four spaces."
    return None
