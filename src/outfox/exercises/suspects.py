"""Find my bug: the lines whose repair makes some checks pass, and spoils none."""

from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

from outfox.exercises.causes import Inquiry, Trial
from outfox.exercises.failure import Place
from outfox.exercises.finding.budgets import WHEN_ASKED
from outfox.exercises.results import Result
from outfox.runner.program import Program
from outfox.wording import printable

NOT_FOUND = (
    "No change of one line that outfox tried makes more checks pass, so it blames no line. "
    "There may be two slips, or a step that is not written yet."
)
NOTHING_FAILS = "No check fails in what is written so far, so there is no bug to look for."

_GAIN = "With this line mended, the program gets {score} of {max_score} points."
_MOST_SUSPECTS = 3
_CHECKS_FOR_A_BETTER_ONE = 6  # after a repair that leaves some checks failing


class Suspect(NamedTuple):
    place: Place
    what_it_did: str
    hint: str
    gain: str  # what its repair earns
    repair: str  # the lines to take out and to put in, for a last hint


def find(inquiry: Inquiry, on_progress: Callable[[float], None]) -> list[Suspect]:
    """The likeliest first. `on_progress` hears how much of the search is over, from 0 to 1."""
    program, result = inquiry.program, inquiry.result
    search = inquiry.search(WHEN_ASKED, on_progress)
    trials = chain(inquiry.from_the_text(is_thorough=True), inquiry.from_the_runs(search))
    confirmed = sorted(_confirmed(result, trials), key=lambda trial: -trial.again.score)
    best: dict[int, Trial] = {}
    for trial in confirmed:
        # One that earns nothing new would only make up for a slip that is already named.
        if _passing(trial.again).difference(*(_passing(each.again) for each in best.values())):
            best.setdefault(trial.place.line, trial)
    return [
        Suspect(
            trial.place,
            search.describe(trial.place.line, trial.proposal.mended) if search else "",
            trial.proposal.mistake.advice,
            _GAIN.format(score=trial.again.score, max_score=result.max_score),
            _difference(program, trial.proposal.mended),
        )
        for trial in list(best.values())[:_MOST_SUSPECTS]
    ]


def _confirmed(result: Result, trials: Iterable[Trial]) -> Iterator[Trial]:
    """Many a change wins one check by hiding a symptom, so only a plausible one may stop short."""
    last = None
    for number, trial in enumerate(trials):
        again = trial.again
        is_whole = not (again.first_to_mend or again.undecided)
        is_a_step = again.score > result.score and trial.is_plausible
        if _passing(again) > _passing(result) and (is_whole or is_a_step):
            yield trial
            last = number if is_whole else last or number + _CHECKS_FOR_A_BETTER_ONE
        if number == last or again.timed_out:  # the next could cost as many seconds
            return


def _passing(result: Result) -> set[str]:
    return {check.id for check in result.checks if check.status == "passed"}


def _difference(program: Program, mended: Program) -> str:
    """With the line above each that is put in, to show where it goes."""
    old, new = program.lines, mended.lines
    rows = []
    for change, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if change == "insert":
            rows += [f"   below: {text}" for text in old[:start] if text.strip()][-1:]
        if change != "equal":
            rows += [f"take out: {text}" for text in old[start:end] if text.strip()]
            rows += [f"  put in: {text}" for text in new[first:last] if text.strip()]
    return "\n".join(printable(row.expandtabs(4)) for row in rows)
