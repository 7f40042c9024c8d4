"""Puts into words what one line did in a run that fails."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from outfox.exercises.finding.code import head_of, last_line
from outfox.exercises.finding.reports import Visit
from outfox.exercises.finding.tracing import MOST_VISITS
from outfox.exercises.samples import World
from outfox.exercises.witness import Witness
from outfox.runner.program import Program
from outfox.wording import count, listing, printable, shortened

_WIDEST = 200


def describe(
    program: Program,
    line: int,
    run: Witness | World,
    visits: Sequence[Visit],
    if_mended: Sequence[Visit],
) -> str:
    """Of the first visit at which the mended line does something else, or else of the last."""
    if not visits:
        return f"{_setting(run, None)}This line never runs."
    pairs = zip(visits, if_mended, strict=False)
    visit = next((one for one, other in pairs if _effect(one) != _effect(other)), visits[-1])
    sentences = [_how_often(visits, visit)]
    if visit.before:
        sentences.append(f"Before it, {_values(visit.before)}.")
    sentences.append(_result(program, line, visit))
    return _setting(run, visit.turn) + " ".join(filter(None, sentences))


def _effect(visit: Visit) -> tuple[object, ...]:
    return visit.after, visit.next_line, visit.returned


def _setting(run: Witness | World, turn: int | None) -> str:
    if isinstance(run, World):
        return f"Take this world, which the robot loses: {_plain(run.level.map)}\n"
    typed = _plain(replace(run, turn=turn).to_type)
    call = _plain(run.call.rpartition("\n")[2])
    if call and typed:
        return f"Take the call {call}, with these lines typed: {typed}\n"
    if call:
        return f"Take the call {call}.\n"
    if typed:
        return f"Take the run that fails, with these lines typed: {typed}\n"
    return "Take the start of the run that fails.\n"


def _how_often(visits: Sequence[Visit], visit: Visit) -> str:
    number = next(n for n, each in enumerate(visits, 1) if each is visit)
    if len(visits) >= MOST_VISITS:
        return f"This line runs over and over, and here is time number {number}."
    if len(visits) == 1:
        return "This line runs only once."
    return f"This line runs {count(len(visits), 'time')}, and here is time number {number}."


def _result(program: Program, line: int, visit: Visit) -> str:
    heads = (n for n in program.nodes if isinstance(n, ast.stmt) and line in head_of(n))
    statement = next(heads, None)
    if visit.next_line == line:
        return "It does not get to its end."
    if isinstance(statement, ast.If | ast.While):
        body = range(statement.body[0].lineno, last_line(statement.body[-1]) + 1)
        if statement.body[0].lineno in head_of(statement) or len(head_of(statement)) > 1:
            return ""  # the next line to run does not tell
        return "Its condition is true." if visit.next_line in body else "Its condition is false."
    if isinstance(statement, ast.Return) and visit.returned:
        return f"It returns {_plain(visit.returned)}."
    return f"After it, {_values(visit.after)}." if visit.after else ""


def _values(variables: dict[str, str]) -> str:
    return listing(f"{_plain(name)} is {_plain(text)}" for name, text in variables.items())


def _plain(text: str) -> str:
    return printable(shortened(text, _WIDEST))
