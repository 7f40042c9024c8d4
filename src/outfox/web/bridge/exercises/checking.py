"""Check: the command line's checks and points, laid out for the page."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from outfox.exercises import judging
from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure
from outfox.exercises.results import UNDECIDED_MEANS, Check, Result
from outfox.exercises.witness import Witness
from outfox.runner.guard.counters import tree_or_empty
from outfox.runner.program import Program
from outfox.web.bridge import Json
from outfox.web.bridge.exercises.connection import Tell, connecting
from outfox.web.bridge.exercises.desk import exercise_named, files_of
from outfox.wording import count

_OF_LOADING = (judging.RUNS.id, "top_level")  # to see these fail, it is enough to run the file
_GIVEN_TO_COME = "Your mark is out of {most}. Still to come: up to {given} from your teacher."
_HIDDEN_TO_COME = (
    "Your mark is out of {most}. Still to come: up to {hidden} from checks that your teacher runs."
)
_BOTH_TO_COME = (
    "Your mark is out of {most}. Still to come: up to {hidden} from checks that your teacher "
    "runs, and up to {given} from your teacher."
)


def check(
    exercise: str,
    source: str,
    own: Mapping[str, str] = {},
    report: Tell = lambda news: None,
    lost: Sequence[Json] = (),
) -> Json:
    with files_of(exercise, source, own).unpacked() as program:
        result = judging.check(exercise_named(exercise), program, connecting(report, lost))
    return laid_out(result, program) | {"to_come": to_come(exercise_named(exercise))}


def to_come(exercise: Exercise) -> str:
    """What Check cannot give, so that its total is not taken for the mark."""
    hidden, given = exercise.withheld_points, sum(each.points for each in exercise.teacher_checks)
    if not (hidden or given):
        return ""
    sentence = _BOTH_TO_COME if hidden and given else _HIDDEN_TO_COME if hidden else _GIVEN_TO_COME
    return sentence.format(
        most=exercise.max_mark, hidden=count(hidden, "point"), given=count(given, "point")
    )


def laid_out(result: Result, program: Program) -> Json:
    open_checks = (each for each in result.checks if each.failure and each.status == "undecided")
    first = result.first_to_mend or next(open_checks, None)
    place = first and first.failure and first.failure.place
    waiting = None if first else result.next_to_write
    stub = waiting and program.outline.top_level.get(waiting.id)
    return {
        "checks": [_check(check, program) for check in result.checks],
        "first": first and first.id,
        "line": place and place.line,
        "function_line": first and _line_of_def(first.id, program),
        "hint": waiting.failure.advice if waiting and waiting.failure else "",
        "hint_line": stub and stub.last_line,
        "right_so_far": result.right_so_far,
        "undecided": UNDECIDED_MEANS if result.undecided else "",
        "repair": _repair(result),
        "score": result.score,
        "max_score": result.max_score,
        "total": result.total,
    }


def _repair(result: Result) -> Json | None:
    if not result.repair:
        return None
    line = result.repair_note or Failure(place=result.repair.place)
    return _failure(replace(line, summary=result.total_if_mended))


def _line_of_def(name: str, program: Program) -> int | None:
    """A wrong result has no line of its own, but a check may be named after its function."""
    function = program.outline.top_level.get(name)
    return function.line if function else None


def _check(check: Check, program: Program) -> Json:
    failure = check.failure
    if failure and failure.place and check.id in _OF_LOADING and tree_or_empty(program).body:
        failure = replace(failure, witness=failure.witness or Witness())
    failures = () if check.is_to_do else (failure, *check.notes)
    shown = [_failure(each) for each in failures if each]
    is_game = "main" in program.outline.top_level and tree_or_empty(program).body
    if shown and check.status == "failed" and is_game and "witness" not in shown[0]:
        shown[0] |= {"witness": asdict(Witness()), "has_no_turn": True}
    return check.to_json() | {
        "status": "to do" if check.is_to_do else check.status,
        "remark": check.remark,
        "failures": shown,
    }


def _failure(failure: Failure) -> Json:
    notes = [_failure(note) for note in failure.notes]
    fields = failure.to_json() | {"inputs": failure.inputs, "notes": notes}
    if failure.picture and failure.picture["game"] == "house":
        fields["picture"] = _house_picture(failure.picture["rows"], failure.picture["commands"])
    return fields


def _house_picture(rows: list[str], commands: Sequence[str]) -> Json:
    """The house before the last command, and the way that the player has come."""
    from outfox.house import mapfile, plan
    from outfox.house.session import Session

    session = Session(mapfile.parse("\n".join(rows)))
    trail = [session.game.position]
    for command in commands[:-1]:
        if command in plan.STEPS and not session.game.won:
            trail.append(session.move(command).position)
    return {
        "game": "house",
        "rows": session.game.rows,
        "trail": trail,
        "direction": commands[-1] if commands and commands[-1] in plan.STEPS else None,
    }
