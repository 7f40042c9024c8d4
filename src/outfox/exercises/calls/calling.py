"""Inside a probe: calls one of the student's functions, and writes down what that did."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from outfox.exercises.calls import values
from outfox.exercises.calls.outcome import Calls, Outcome
from outfox.exercises.student_code import OutOfInput, StudentCode
from outfox.runner.guard.surroundings import without_terminal_codes
from outfox.wording import shortened

_MOST_YIELDED = 10_000
_COLLECTIONS = (str, bytes, list, tuple, set, frozenset, Mapping)  # any other is read as a list


def unreachable(student: StudentCode, name: str) -> Calls | None:
    """The report on a function that cannot be called."""
    if not (problem := student.missing(name)):
        return None
    if isinstance(student.load_error, OutOfInput) and name in student.program.outline.top_level:
        return Calls(is_behind_a_question=True)
    return Calls(problem=problem)


def call_each(
    student: StudentCode,
    name: str,
    cases: Iterable[Sequence[object]],
    most_printed: int = 200,
    on_input: Callable[[], str] | None = None,
) -> tuple[list[Outcome], BaseException | None]:
    """Up to the first call that gives an error. Of long printing, the end is kept."""
    outcomes: list[Outcome] = []
    function = student.variables.get(name)

    def call(arguments: Sequence[object]) -> None:
        outcome = outcome_of(function, arguments)
        printed = without_terminal_codes("".join(student.output)[-most_printed:])
        outcomes.append(outcome._replace(printed=printed) if printed else outcome)

    for number, arguments in enumerate(cases):
        if error := student.attempt(partial(call, arguments), on_input):
            return outcomes[:number], error
    return outcomes, None


def reported(student: StudentCode, outcomes: list[Outcome], error: BaseException | None) -> Calls:
    return Calls([*outcomes, None], student.explained(error)) if error else Calls(outcomes)


def outcome_of(function: Any, arguments: Sequence[object]) -> Outcome:
    """Call this inside an attempt, since even a look at a value may run the student's code."""
    before = repr(arguments)
    value, kind = function(*arguments), ""
    if isinstance(value, Iterable) and not isinstance(value, _COLLECTIONS):
        kind = type(value).__name__
        value = list(islice(value, _MOST_YIELDED))
    after = "" if _described(arguments) == before else _written(list(arguments))[1:-1]
    written = _written(value)
    if written.startswith("<"):
        kind = kind or type(value).__name__
    return Outcome(written, kind, after)


def _written(value: object) -> str:
    try:
        return values.literal(value)
    except values.NotData:
        described = shortened(_described(value), 200)
        return described if described.startswith("<") else f"<{described}>"


def _described(value: object) -> str:
    try:
        return repr(value)
    except (ValueError, RecursionError):  # a huge number, or a very deep list
        return type(value).__name__
