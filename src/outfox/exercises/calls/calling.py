"""Inside a probe: calls one of the student's functions, and writes down what that did."""

from collections import deque
from collections.abc import Callable, Iterator, MappingView, Sequence
from itertools import islice

from outfox.exercises.calls import values
from outfox.exercises.calls.outcome import Outcome
from outfox.exercises.student_code import StudentCode
from outfox.runner.guard.surroundings import without_terminal_codes
from outfox.wording import shortened

_MOST_YIELDED = 10_000


def call(
    student: StudentCode,
    name: str,
    arguments: Sequence[object],
    most_printed: int = 200,
    on_input: Callable[[], str] | None = None,
) -> Outcome | BaseException:
    """Or what the call raised. Of long printing, the end is kept."""
    outcomes = []
    function = student.variables[name]
    error = student.attempt(lambda: outcomes.append(outcome_of(function, arguments)), on_input)
    if error:
        return error
    printed = without_terminal_codes("".join(student.output)[-most_printed:])
    return outcomes[0]._replace(printed=printed)


def outcome_of(function: Callable[..., object], arguments: Sequence[object]) -> Outcome:
    """Call this inside an attempt, since even a look at a value may run the student's code."""
    before = repr(arguments)
    value, kind = function(*arguments), ""
    if isinstance(value, Iterator | MappingView | range | deque):
        kind = type(value).__name__
        value = list(islice(value, _MOST_YIELDED))  # type: ignore[arg-type]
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
