"""Why a call went wrong, where its outcome or its code shows that. Otherwise an empty failure."""

from outfox.exercises.calls.outcome import Outcome
from outfox.exercises.calls.values import NOT_DATA, parsed, same
from outfox.exercises.failure import Failure
from outfox.exercises.no_answer import why_no_answer
from outfox.runner.program import Program

UNKNOWN = Failure()

_KINDS = {
    bool: "True or False",
    int: "a number",
    float: "a number",
    str: "a string",
    list: "a list",
    tuple: "a tuple",
    set: "a set",
    dict: "a dictionary",
}
_CONVERSIONS = {
    (list, str): 'Join its items into one with "".join(...).',
    (str, int): "Quotes, str() and input() all make strings. int() makes a number of one.",
    (str, float): "Quotes, str() and input() all make strings. float() makes a number of one.",
    (str, bool): "Write True and False without quotes.",
    (int, str): "str() makes a string of a number.",
    (float, str): "str() makes a string of a number.",
    (tuple, list): "A list has square brackets. list() makes a list of a tuple.",
    (list, tuple): "A tuple has round brackets. tuple() makes a tuple of a list.",
}


def of_value(program: Program, name: str, expected: Outcome, got: Outcome) -> Failure:
    due, value = parsed(expected.value), parsed(got.value)
    if value is None:
        has_printed_it = _squeezed(str(due)) in _squeezed(got.printed)
        return why_no_answer(program, name, has_printed_it)
    if got.kind and not expected.kind:
        return _of_other_type(name, due, value, got.kind)
    kind, due_kind = _KINDS.get(type(value)), _KINDS.get(type(due))
    if kind and due_kind and kind != due_kind:
        advice = _CONVERSIONS.get((type(value), type(due)), "")
        return Failure(cause=f"{name} returns {kind}, and not {due_kind}.", advice=advice)
    return _of_near_miss(due, value)


def of_argument(name: str, before: object, due: object, after: object, got: Outcome) -> Failure:
    kind = _KINDS.get(type(before), "a value")
    if before == due:
        return Failure(
            cause=f"{name} changes {kind} that it is given.",
            advice="The code that called still needs it. Build a new one, or work on a copy.",
        )
    if before == after and same(due, parsed(got.value)):
        return Failure(cause=f"{name} returns a new one, and must change the one that it is given.")
    if before == after:
        return Failure(cause=f"{name} is given {kind} to change, and leaves it as it is.")
    return UNKNOWN


def of_printing(name: str, expected: Outcome, got: Outcome) -> Failure:
    value = parsed(got.value)
    if (
        not got.printed
        and value is not None
        and _squeezed(str(value)) == _squeezed(expected.printed)
    ):
        return Failure(cause=f"{name} returns its answer, and does not print it.")
    return _of_near_miss(expected.printed, got.printed)


def _of_other_type(name: str, due: object, value: object, kind: str) -> Failure:
    if kind in ("function", "builtin_function_or_method", "method"):
        cause = f"{name} returns a function, and not what that function gives."
        return Failure(cause=cause, advice="To call a function, put () after its name.")
    if value is not NOT_DATA and same(due, value):
        cause = f"{name} returns the right items, but in a {kind} object, and not in a list."
        return Failure(cause=cause, advice="list() makes a list of it.")
    return UNKNOWN


def _of_near_miss(due: object, value: object) -> Failure:
    if isinstance(due, str) and isinstance(value, str):
        if due.casefold() == value.casefold():
            return Failure(cause="Only the capitals are wrong.")
        if _squeezed(due) == _squeezed(value):
            return Failure(cause="Only the spaces or the ends of lines are wrong.")
    if isinstance(due, list | tuple) and isinstance(value, list | tuple):
        if sorted(map(repr, due)) == sorted(map(repr, value)):
            return Failure(cause="The items are right, but their order is wrong.")
        if due == [item.strip() if isinstance(item, str) else item for item in value]:
            cause = "The items still have spaces or the end of a line, \\n, around them."
            return Failure(cause=cause, advice=".strip() takes those off a string.")
        if [str(item) for item in due] == value:
            cause = "The items are strings, and not numbers."
            return Failure(cause=cause, advice="int() and float() make a number of a string.")
    return UNKNOWN


def _squeezed(text: str) -> str:
    return "".join(text.split())
