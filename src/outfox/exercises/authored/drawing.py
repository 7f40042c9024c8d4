"""A job that draws the arguments for some checks. It runs only on the teacher's computer."""

import inspect
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_type_hints

from outfox.exercises.calls import values
from outfox.exercises.failure import Failure, place_in
from outfox.exercises.reports import Report
from outfox.exercises.student_code import StudentCode
from outfox.runner.connection import Link
from outfox.runner.program import Program

_TRIES_FOR_EACH = 5  # since many draws are alike
_FEWEST_LARGE_DRAWS, _MOST_LARGE_DRAWS = 60, 300


class Order(NamedTuple):
    function: str
    number: int
    by_annotations: bool  # or else the function gives the arguments
    constants: Sequence[float | str] = ()  # that the answer's function names


@dataclass
class Arguments(Report):
    """The subject is the check's id."""

    texts: Sequence[str] = ()
    large: Sequence[str] = ()


class _Refused(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def draw(program: Program, orders: Mapping[str, Order], link: Link) -> None:
    for check_id, order in orders.items():
        try:
            link.send(_drawn(program, check_id, order, link))
        except _Refused as refusal:
            link.send(Arguments(subject=check_id, problem=refusal.failure))


def _drawn(program: Program, check_id: str, order: Order, link: Link) -> Arguments:
    with StudentCode(program, link, (order.function,)) as code:
        if problem := code.load(code.stop) or code.missing(order.function):
            raise _Refused(problem)
        if not order.by_annotations:
            return Arguments(list(_from_function(code, check_id, order)), subject=check_id)
        annotations = _annotations(code, order.function, check_id)
    from outfox.exercises.authored import strategies

    for name, kind in annotations.items():
        if not strategies.can_draw(kind):
            raise _cannot_draw(program, order.function, name, check_id)
    link.restart_watchdog()
    kinds = list(annotations.values())
    small = _as_texts(strategies.draw(kinds, order.constants, order.number, check_id))
    number = max(_MOST_LARGE_DRAWS - len(small), _FEWEST_LARGE_DRAWS)  # a lone int has few small
    large = _as_texts(strategies.draw_large(kinds, number, check_id))
    return Arguments(small, large, subject=check_id)


def _as_texts(drawn: Sequence[tuple[object, ...]]) -> list[str]:
    return list(dict.fromkeys(map(values.as_arguments, drawn)))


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
    if error := code.attempt(lambda: hints.update(get_type_hints(function))):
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
