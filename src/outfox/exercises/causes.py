"""Shows that one line is the cause of a failure, by checking the program with that line mended."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from outfox.exercises import repairs
from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure, Place, place_in, show_if_debugging
from outfox.exercises.finding.budgets import IN_EVERY_CHECK, Budget
from outfox.exercises.repairs import Proposal
from outfox.exercises.results import Check, Repair, Result
from outfox.exercises.samples import Sample
from outfox.runner.connection import Connect
from outfox.runner.explain.mistakes import Mistake, Vocabulary
from outfox.runner.guard.counters import tree_or_empty
from outfox.runner.outline import outline_of
from outfox.runner.program import Program

if TYPE_CHECKING:
    from outfox.exercises.finding.search import Search

_MOST_CHECKS = 8  # of the repairs that the text suggests; the guard's counts bound each


class Trial(NamedTuple):
    """A repair of one line, and the result of checking the program with it."""

    place: Place
    proposal: Proposal
    again: Result
    is_plausible: bool = True  # if not, it may only hide a symptom


@dataclass
class Inquiry:
    """Into a program that has lost points. Each trial is made only when it is asked for."""

    exercise: Exercise
    program: Program
    result: Result
    samples: Callable[[], Iterable[Sample]]
    check: Callable[[Program], Result]
    connect: Connect

    def from_the_text(self, is_thorough: bool) -> Iterator[Trial]:
        if len(self.program.source) > repairs.LONGEST:
            return
        proposers, vocabulary = repairs.FOR_ANY_LOSS, Vocabulary()
        if is_thorough:
            proposers, vocabulary = proposers + repairs.FOR_HEAVY_LOSSES, self._vocabulary
        every = (each for propose in proposers for each in propose(self.program, vocabulary))
        for proposal in islice(every, _MOST_CHECKS):
            if place := place_in(self.program, proposal.mistake.line):
                yield Trial(place, proposal, self.check(proposal.mended))

    def search(
        self, budget: Budget, on_progress: Callable[[float], None] = lambda share: None
    ) -> "Search | None":
        from outfox.exercises.finding.search import Search

        if len(self.program.source) > repairs.LONGEST or not tree_or_empty(self.program).body:
            return None
        return Search(self.program, self.result, self.samples(), self.connect, budget, on_progress)

    def from_the_runs(self, search: "Search | None") -> Iterator[Trial]:
        commands, starter = self._vocabulary.listed_commands, self.exercise.starter_template()
        for each in search.checked(self.check, commands, starter) if search else ():
            mistake = Mistake(each.candidate.line, each.candidate.slip.value)
            if place := place_in(self.program, mistake.line):
                yield Trial(place, Proposal(mistake, each.mended), each.again, each.is_plausible)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        own = self.exercise.vocabulary(self.program)
        given = outline_of(self.exercise.starter_template()).top_level
        return replace(own, functions=(*own.functions, *given))


def with_causes(inquiry: Inquiry, searches: bool) -> Result:
    """A mistake leads the message of each failed check that passes once it is put right.

    One that costs over a third of the points becomes the result's `repair`.
    """
    result = inquiry.result
    try:
        trials = inquiry.from_the_text(is_thorough=_may_be_sunk(result))
        while _is_worth_trying(result) and (trial := next(trials, None)):
            if trial.again.timed_out:  # the next could cost as many seconds
                return _without_repeated_notes(result)
            if trial.again.score >= result.score:
                result = _with_repair(_with_cause(result, trial), trial)
        if searches and _may_be_sunk(result) and not (result.repair or result.timed_out):
            for trial in inquiry.from_the_runs(inquiry.search(IN_EVERY_CHECK)):
                result = _with_repair(result, trial)
                if trial.again.timed_out or not trial.again.first_to_mend:
                    break
    except Exception as error:  # the result stands, with the causes found so far
        show_if_debugging(error)
    return _without_repeated_notes(result)


def _is_heavy(points: int, result: Result) -> bool:
    return 3 * points > result.max_score


def _may_be_sunk(result: Result) -> bool:
    """Work that is not started is not one line away."""
    lost = [each for each in result.checks if each.status in ("failed", "skipped")]
    return _is_heavy(sum(each.max_score for each in lost if not each.is_to_do), result)


def _is_worth_trying(result: Result) -> bool:
    if result.timed_out or result.if_mended == result.max_score:
        return False
    return _may_be_sunk(result) or any(map(_lacks_a_cause, result.checks))


def _lacks_a_cause(check: Check) -> bool:
    failure = check.failure
    if check.status != "failed" or not failure:
        return False
    return not (failure.not_started or (failure.cause and failure.place))


def _with_cause(result: Result, trial: Trial) -> Result:
    place, proposal, again, _ = trial
    advice = proposal.mistake.advice
    passing = {each.id for each in again.checks if each.status == "passed"}

    def explained(check: Check) -> Check:
        failure = check.failure
        if not (failure and check.id in passing and _lacks_a_cause(check)):
            return check
        if failure.place == place and not proposal.is_quiet:
            return check
        return replace(check, failure=replace(failure, cause=advice, place=place, advice=""))

    return replace(result, checks=tuple(map(explained, result.checks)))


def _with_repair(result: Result, trial: Trial) -> Result:
    score = trial.again.score
    if _is_heavy(score - result.score, result) and score > (result.if_mended or 0):
        return replace(result, repair=Repair(trial.place, trial.proposal.mistake.advice, score))
    return result


def _without_repeated_notes(result: Result) -> Result:
    """A line that is named as a cause needs no note as well, unless that says more."""
    failures = [each.failure for each in result.checks if each.failure]
    blamed = {failure.place for failure in failures if failure.cause and failure.place}

    def others(notes: tuple[Failure, ...]) -> tuple[Failure, ...]:
        return tuple(note for note in notes if note.summary or note.place not in blamed)

    def tidied(check: Check) -> Check:
        failure = check.failure and replace(check.failure, notes=others(check.failure.notes))
        return replace(check, failure=failure, notes=others(check.notes))

    return replace(result, checks=tuple(map(tidied, result.checks)))
