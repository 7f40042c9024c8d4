"""Judges what the student's house functions answered, one function at a time."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import zip_longest

from outfox.exercises.calls.comparing import outcome_at, returned
from outfox.exercises.calls.outcome import Calls, Outcome
from outfox.exercises.failure import Failure, Undecided, Wrong, wrong
from outfox.exercises.house import cases
from outfox.exercises.house.cases import WAY_OF_CHECK, Case, Effect
from outfox.exercises.house.judges.evidence import HouseEvidence
from outfox.exercises.house.reports import BuiltHouse
from outfox.exercises.no_answer import why_no_answer
from outfox.exercises.witness import Witness
from outfox.house import plan
from outfox.wording import shortened

_KIND_OF_CELL = {plan.FLOOR: "floor", plan.WALL: "a wall", plan.TREASURE: "a treasure"}
_KIND_OF_CELL |= dict.fromkeys(plan.KEYS, "a key") | dict.fromkeys(plan.DOORS, "a door")
_RULES = {
    "get_treasure": 'Only a "t" gives True, and is replaced with " ".',
    "is_door": 'The doors are "5", "6", "7", "8" and "9".',
    "get_key": 'Each of "0" to "4" sets its own entry of unlocked, and is replaced with " ".',
}
_RESTORE = "This function was given to you. Copy it back from a fresh starter."
_MOST_LINES = 7


def judge_function(name: str, evidence: HouseEvidence) -> None:
    calls, reports = _calls(name, evidence), _outcomes(name, evidence)
    looks_ahead = name in WAY_OF_CHECK and _looks_ahead(evidence)
    if mistakes := cases.mistakes(name, calls, looks_ahead):
        case, done = mistakes[0]
        due = cases.effect(name, case, looks_ahead)
        report = reports[calls.index(mistakes[0])]
        advice = _advice(name, case, looks_ahead, evidence.with_doors)
        if name in WAY_OF_CHECK and not cases.mistakes(name, calls, not looks_ahead):
            advice = f"Your four check functions must agree on which cell they look at. {advice}"
        failure = _failure(name, case, *_difference(due, done, report), advice)
        if report.value == "None" and all(each.value == "None" for each in reports):
            has_printed_it = str(due.answer).lower() in report.printed.lower()
            if (why := why_no_answer(evidence.program, name, has_printed_it)).cause:
                lead = replace(why, expected=failure.expected, happened=failure.happened)
                failure = _of_call(replace(lead, advice=why.advice or advice), name, case)
        raise Wrong(failure)
    for (case, _), report in zip(calls, reports, strict=True):
        if name == "get_treasure" and report.printed:
            happened = f"it prints {shortened(report.printed.strip())!r}"
            advice = "Leave the printing to main()."
            raise Wrong(_failure(name, case, "it prints nothing", happened, advice))


def judge_build_house(evidence: HouseEvidence) -> None:
    report, rows = evidence.on(BuiltHouse), cases.sample_house()
    if report.value != repr([list(f"{row}\n") for row in rows]):
        given = "a file that holds\n" + "\n".join(rows)
        wanted = "a list of rows, each a list of characters that ends with its newline"
        files = {"house.txt": "\n".join([*rows, ""])}
        witness = Witness(files=files, typed=("house.txt",), call="build_house()")
        failure = wrong(given, wanted, shortened(report.value, 200), _RESTORE).failure
        raise Wrong(replace(failure, witness=witness))


def judge_print_house(evidence: HouseEvidence) -> None:
    calls, reports = _calls("print_house", evidence), _outcomes("print_house", evidence)
    for (case, done), report in zip(calls, reports, strict=True):
        if done.rows != case.rows:
            change = _difference(done._replace(rows=case.rows), done, report)
            raise Wrong(_failure("print_house", case, *change, _RESTORE))
        picture = "\n".join(plan.put(case.rows, case.place, plan.PLAYER))
        if picture not in report.printed:
            pictures = _pictures(picture, report.printed)
            raise Wrong(_failure("print_house", case, *pictures, _RESTORE))


def _pictures(picture: str, printed: str) -> tuple[str, str]:
    if not printed:
        return f"it prints\n{picture}", "it prints nothing"
    heading = "it prints"
    shown = "\n".join(shortened(line) for line in printed.rstrip("\n").split("\n")[:_MOST_LINES])
    if "".join(picture.split()) in "".join(printed.split()):
        heading = "it prints, with a dot here for each space"
        picture, shown = picture.replace(" ", "."), shown.replace(" ", ".")
    return f"{heading}\n{picture}", f"{heading}\n{shown}"


@lru_cache(maxsize=len(WAY_OF_CHECK))
def _outcomes(name: str, evidence: HouseEvidence) -> list[Outcome]:
    report = evidence.on(Calls, name)
    return [
        outcome_at(evidence.program, name, report, number, partial(_of_call, name=name, case=case))
        for number, case in enumerate(cases.cases(name, evidence.with_doors))
    ]


def _calls(name: str, evidence: HouseEvidence) -> list[tuple[Case, Effect]]:
    pairs = zip(cases.cases(name, evidence.with_doors), _outcomes(name, evidence), strict=True)
    return [(case, cases.effect_of(case, outcome)) for case, outcome in pairs]


@lru_cache(maxsize=1)
def _looks_ahead(evidence: HouseEvidence) -> bool:
    calls = {}
    for name in WAY_OF_CHECK:
        with suppress(Wrong, Undecided):  # an error is the same under both readings
            calls[name] = _calls(name, evidence)
    return cases.checks_look_ahead(calls)


def _advice(name: str, case: Case, looks_ahead: bool, with_doors: bool) -> str:
    if name in WAY_OF_CHECK:
        way = plan.DIRECTION_NAMES[WAY_OF_CHECK[name]]
        subject = f"the cell to the {way} of house[row][col]" if looks_ahead else "house[row][col]"
        doors = " A key or a door is not a wall." if with_doors else ""
        return f'Return True if {subject} is anything but "*".{doors}'
    if name == "can_unlock":
        key = plan.key_number(case.cell)
        return f"Door {case.cell} opens with key {key} and no other. Only look at unlocked[{key}]."
    return f'This cell is "{case.cell}", which is {_KIND_OF_CELL[case.cell]}. {_RULES[name]}'


def _difference(due: Effect, done: Effect, outcome: Outcome) -> tuple[str, str]:
    """What was expected, and what happened."""
    if done.answer != due.answer:
        return f"it returns {due.answer}", returned(outcome)
    for row, (wanted, left) in enumerate(zip_longest(due.rows, done.rows, fillvalue="")):
        if wanted != left and len(wanted) != len(left):
            return f'afterwards, row {row} is "{wanted}"', f'it is "{left}"'
        for col, (cell, other) in enumerate(zip(wanted, left, strict=True)):
            if cell != other:
                return f'afterwards, house[{row}][{col}] is "{cell}"', f'it is "{other}"'
    return (
        f"afterwards, unlocked is {list(due.unlocked or ())}",
        f"it is {list(done.unlocked or ())}",
    )


def _failure(name: str, case: Case, expected: str, happened: str, advice: str) -> Failure:
    return _of_call(Failure(expected=expected, happened=happened, advice=advice), name, case)


def _of_call(failure: Failure, name: str, case: Case) -> Failure:
    row, col = case.place
    keys = f"{list(case.unlocked)}, " if case.unlocked else ""
    call = f"{name}(house, {keys}{row}, {col})"
    house = f'house = [list(row + "\\n") for row in {list(case.rows)}]'
    given = "\n".join([f"{call}, where house is", *case.rows])
    return replace(failure, given=given, witness=Witness(call=f"{house}\n{call}"))
