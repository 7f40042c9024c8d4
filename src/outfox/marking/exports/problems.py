"""Sorts a result for a reader: what to mend first, each cause once, and the rest apart."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from outfox.exercises.failure import Failure, Place
from outfox.exercises.results import Check, Result


class Problem(NamedTuple):
    """One explanation, and all that it costs."""

    failure: Failure
    checks: Sequence[Check]  # that go wrong in this way
    other_places: Sequence[Place]  # with the same cause
    held_back: int  # the points of the checks that wait for these

    @property
    def status(self) -> str:
        return self.checks[0].status

    @property
    def points(self) -> int:
        return sum(check.max_score for check in self.checks) + self.held_back


class Sorted(NamedTuple):
    failed: Sequence[Problem]  # the one to mend first leads
    undecided: Sequence[Problem]
    notes: Sequence[Failure]  # lines that look wrong, and that no problem has named
    to_do: Sequence[Check]
    waiting: Sequence[Check]  # not tried, since they depend on another
    passed: Sequence[Check]


def title_of(check: Check) -> str:
    return check.name.removeprefix(f"Part {check.part}: ")


def sorted_out(result: Result) -> Sorted:
    first = result.first_to_mend
    told = [check for check in result.checks if check.failure and not check.is_to_do]
    groups: dict[object, list[Check]] = {}
    for check in sorted(told, key=lambda check: check is not first):
        groups.setdefault((check.status, check.failure and check.failure.root), []).append(check)
    seen: set[object] = set()

    def new(notes: Iterable[Failure]) -> tuple[Failure, ...]:
        fresh = {note.root: note for note in notes if note.root not in seen}
        seen.update(fresh)
        return tuple(fresh.values())

    problems = []
    for checks in groups.values():
        failure, *others = (check.failure for check in checks if check.failure)
        notes = new(note for each in (failure, *others) for note in each.notes)
        places = dict.fromkeys(each.place for each in others if each.place != failure.place)
        ids = {check.id for check in checks} - {""}
        held_back = sum(each.max_score for each in result.checks if each.depends_on in ids)
        shown = replace(failure, notes=notes)
        problems.append(Problem(shown, checks, list(filter(None, places)), held_back))
    others_with_points = [each for each in result.checks if each.max_score and not each.failure]
    return Sorted(
        failed=[each for each in problems if each.status != "undecided"],
        undecided=[each for each in problems if each.status == "undecided"],
        notes=new(note for check in result.checks for note in check.notes),
        to_do=[check for check in result.checks if check.is_to_do],
        waiting=[check for check in others_with_points if check.status != "passed"],
        passed=[check for check in others_with_points if check.status == "passed"],
    )
