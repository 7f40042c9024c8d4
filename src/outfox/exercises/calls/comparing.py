"""In a judge: compares what a call did with what it should have done."""

from collections.abc import Callable
from dataclasses import replace

from outfox.exercises.calls import causes
from outfox.exercises.calls.outcome import ANY, Calls, Outcome
from outfox.exercises.calls.values import NOT_DATA, arguments_in, parsed, same
from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.no_answer import behind_a_question
from outfox.exercises.witness import Witness
from outfox.runner.messages import DecodeError
from outfox.runner.program import Program
from outfox.wording import printable, shortened

_LONGEST_SHOWN, _LINES_SHOWN = 400, 8


def outcome_at(
    program: Program, name: str, calls: Calls, number: int, located: Callable[[Failure], Failure]
) -> Outcome:
    """Raises `Wrong` if that call gave an error. `located` adds the call to the error."""
    if calls.is_behind_a_question:
        raise behind_a_question(program, name)
    if number < len(calls.outcomes):
        if outcome := calls.outcomes[number]:
            return outcome
        if calls.error:
            raise Wrong(located(calls.error))
    raise DecodeError("A call is missing.")


def difference(
    program: Program, name: str, arguments: str, expected: Outcome, got: Outcome
) -> Failure | None:
    failure = (
        _in_printing(name, expected, got)
        or _in_value(program, name, expected, got)
        or _in_arguments(name, arguments, expected, got)
    )
    return failure and at_call(failure, name, arguments)


def at_call(failure: Failure, name: str, arguments: str) -> Failure:
    call = f"{name}({arguments})"
    return replace(failure, given=shortened(call, _LONGEST_SHOWN), witness=Witness(call=call))


def returned(outcome: Outcome) -> str:
    if outcome.value == ANY:
        return ""
    if outcome.value == "None":
        return "it returns nothing"
    return f"it returns {printable(shortened(outcome.value, _LONGEST_SHOWN))}"


def _in_value(program: Program, name: str, expected: Outcome, got: Outcome) -> Failure | None:
    is_of_kind = bool(expected.kind) or not got.kind  # a list can stand for a generator
    if expected.value == ANY or (is_of_kind and expected.value == got.value):
        return None
    if is_of_kind and same(parsed(expected.value), parsed(got.value)):
        return None
    cause = causes.of_value(program, name, expected, got)
    return replace(cause, expected=returned(expected), happened=returned(got))


def _in_arguments(name: str, arguments: str, expected: Outcome, got: Outcome) -> Failure | None:
    if expected.after == got.after:
        return None
    given = arguments_in(arguments) or []
    wanted = arguments_in(expected.after or arguments) or []
    left = arguments_in(got.after or arguments) or []
    if len(left) != len(given):  # one of them now holds what is no plain data
        left = [NOT_DATA if isinstance(each, list | dict | set) else each for each in given]
    for before, due, after in zip(given, wanted, left, strict=True):
        if not same(due, after):
            cause = causes.of_argument(name, before, due, after, got)
            return replace(cause, expected=_change(before, due), happened=_change(before, after))
    return None


def _change(before: object, after: object) -> str:
    old, new = (shortened(repr(each), _LONGEST_SHOWN) for each in (before, after))
    if after is NOT_DATA:
        return f"it puts something else into {old}"
    return f"it leaves {old} as it is" if before == after else f"it changes {old} to {new}"


def _in_printing(name: str, expected: Outcome, got: Outcome) -> Failure | None:
    wanted, printed = _lines(expected.printed), _lines(got.printed)
    if expected.printed == ANY or wanted == printed:
        return None
    pairs = enumerate(zip(wanted, printed, strict=False))
    first = next((n for n, (one, other) in pairs if one != other), min(map(len, [wanted, printed])))
    start = max(first + 2 - _LINES_SHOWN, 0)
    return replace(
        causes.of_printing(name, expected, got),
        expected=_printing(wanted, start),
        happened=_printing(printed, start),
    )


def _lines(printed: str) -> list[str]:
    """Without what nobody can see."""
    text = "\n".join(line.rstrip() for line in printed.split("\n")).strip("\n")
    return text.split("\n") if text else []


def _printing(lines: list[str], start: int) -> str:
    if not lines:
        return "it prints nothing"
    shown = [f"| {printable(shortened(line, 100))}" for line in lines[start:][:_LINES_SHOWN]]
    more = ["| ..."] * (len(lines) > start + _LINES_SHOWN)
    return "\n".join([f"from line {start + 1}, it prints" if start else "it prints", *shown, *more])
