"""Two jobs that draw the arguments for a check. They run only on the teacher's computer."""

import inspect
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, get_type_hints

from outfox.exercises.calls import values
from outfox.exercises.failure import Failure, place_in
from outfox.exercises.reports import Report
from outfox.exercises.student_code import StudentCode
from outfox.runner.connection import Link
from outfox.runner.program import Program

_TRIES_FOR_EACH = 5  # since many draws are alike


class Order(NamedTuple):
    function: str
    number: int
    constants: Sequence[int | str] = ()  # that the answer's function names


@dataclass
class Arguments(Report):
    """The subject is the check's id."""

    texts: Sequence[str] = ()


class _Refused(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def from_inputs(program: Program, orders: Mapping[str, Order], link: Link) -> None:
    for check_id, order in orders.items():
        try:
            with StudentCode(program, link, (order.function,)) as code:
                _load(code, order.function)
                texts = list(_from_function(code, check_id, order))
            link.send(Arguments(texts, subject=check_id))
        except _Refused as refusal:
            link.send(Arguments(subject=check_id, problem=refusal.failure))


def from_annotations(program: Program, orders: Mapping[str, Order], link: Link) -> None:
    from outfox.exercises.authored import strategies

    for check_id, order in orders.items():
        try:
            with StudentCode(program, link, (order.function,)) as code:
                _load(code, order.function)
                kinds = _annotations(code, order.function, check_id)
            for name, kind in kinds.items():
                if not strategies.can_draw(kind):
                    raise _cannot_draw(program, order.function, name, check_id)
            link.restart_watchdog()
            drawn = strategies.draw(list(kinds.values()), order.constants, order.number, check_id)
            link.send(Arguments(list(map(values.as_arguments, drawn)), subject=check_id))
        except _Refused as refusal:
            link.send(Arguments(subject=check_id, problem=refusal.failure))


def _load(code: StudentCode, function: str) -> None:
    if problem := code.load(code.stop) or code.missing(function):
        raise _Refused(problem)


def _from_function(code: StudentCode, check_id: str, order: Order) -> Iterator[str]:
    chance = random.Random(check_id)
    function, seen = code.variables[order.function], set()
    drawn: list[object] = []
    for _ in range(order.number * _TRIES_FOR_EACH):
        if error := code.attempt(lambda: drawn.append(function(chance))):
            raise _Refused(_in_function(code.program, order.function, code.explained(error)))
        if (text := _as_text(code.program, order.function, drawn.pop())) not in seen:
            seen.add(text)
            yield text
        if len(seen) == order.number:
            return


def _as_text(program: Program, function: str, arguments: object) -> str:
    cause = (
        f"{function} must return a tuple of arguments. For just one, put a comma after it, "
        "as in: return (numbers,)"
    )
    if isinstance(arguments, tuple):
        try:
            if values.arguments_in(text := values.as_arguments(arguments)) is not None:
                return text
            raise values.NotData
        except values.NotData:
            cause = (
                f"{function} returns something that cannot be kept as data. Use numbers, strings, "
                f"lists, tuples, sets and dictionaries, of under {values.LONGEST:,} characters."
            )
    raise _Refused(_in_function(program, function, Failure(cause=cause)))


def _annotations(code: StudentCode, name: str, check_id: str) -> dict[str, object]:
    """Of the parameters that a call gives. One with a default and no annotation ends them."""
    function = code.variables[name]
    hints: dict[str, object] = {}
    if error := code.attempt(partial(_add_hints, hints, function)):
        raise _Refused(_in_function(code.program, name, code.explained(error)))
    kinds = {}
    for parameter in inspect.signature(function).parameters.values():
        is_positional = parameter.kind in (
            parameter.POSITIONAL_ONLY,
            parameter.POSITIONAL_OR_KEYWORD,
        )
        if is_positional and parameter.name in hints:
            kinds[parameter.name] = hints[parameter.name]
        elif parameter.default is parameter.empty:
            raise _cannot_draw(code.program, name, parameter.name, check_id)
        else:
            break
    return kinds


def _add_hints(hints: dict[str, object], function: object) -> None:
    hints.update(get_type_hints(function))


def _cannot_draw(program: Program, function: str, parameter: str, check_id: str) -> _Refused:
    cause = (
        f"No cases can be drawn for {function}, because outfox cannot tell what {parameter} may "
        f"be. Annotate it in full, as in {parameter}: int or {parameter}: list[str]. Or write a "
        f"function {check_id.replace('-', '_')}(random) in inputs.py that returns the arguments."
    )
    return _Refused(_in_function(program, function, Failure(cause=cause)))


def _in_function(program: Program, name: str, failure: Failure) -> Failure:
    """At its def, unless the failure has a line of its own."""
    function = program.outline.top_level.get(name)
    place = failure.place or place_in(program, function.line if function else None)
    return Failure(cause=failure.cause or failure.happened, place=place)
