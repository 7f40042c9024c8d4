"""Shows that one line is the cause of a failure, by checking the program with that line mended."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice

from outfox.exercises import repairs
from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure, Place, place_in, show_if_debugging
from outfox.exercises.repairs import Proposal
from outfox.exercises.results import Check, Repair, Result
from outfox.runner.explain.mistakes import Vocabulary
from outfox.runner.outline import outline_of
from outfox.runner.program import Program

_MOST_CHECKS = 8  # of mended programs; the guard's counts bound each


def proposals(exercise: Exercise, program: Program, result: Result) -> Iterator[Proposal]:
    """The few that every check tries. Each is worked out only when it is asked for."""
    if len(program.source) > repairs.LONGEST:
        return
    proposers, vocabulary = repairs.FOR_ANY_LOSS, Vocabulary()
    if _may_be_sunk(result):
        proposers += repairs.FOR_HEAVY_LOSSES
        vocabulary = _vocabulary(exercise, program)
    every = (each for propose in proposers for each in propose(program, vocabulary))
    yield from islice(every, _MOST_CHECKS)


def with_causes(
    result: Result,
    program: Program,
    check: Callable[[Program], Result],
    proposed: Iterable[Proposal],
) -> Result:
    """A mistake leads the message of each failed check that passes once it is put right.

    One that costs over a third of the points becomes the result's `repair`.
    """
    try:
        untried = iter(proposed)
        while _is_worth_trying(result) and (proposal := next(untried, None)):
            again = check(proposal.mended)
            if again.timed_out:  # the next could cost as many seconds
                break
            place = place_in(program, proposal.mistake.line)
            if place and again.score >= result.score:
                result = _with_cause(result, again, proposal, place)
    except Exception as error:  # the result stands, with the causes found so far
        show_if_debugging(error)
    return _without_repeated_notes(result)


def _vocabulary(exercise: Exercise, program: Program) -> Vocabulary:
    own = exercise.vocabulary(program)
    given = outline_of(exercise.starter_template()).top_level
    return replace(own, functions=(*own.functions, *given))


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


def _with_cause(result: Result, again: Result, proposal: Proposal, place: Place) -> Result:
    advice = proposal.mistake.advice
    passing = {each.id for each in again.checks if each.status == "passed"}

    def explained(check: Check) -> Check:
        failure = check.failure
        if not (failure and check.id in passing and _lacks_a_cause(check)):
            return check
        if failure.place == place and not proposal.is_quiet:
            return check
        return replace(check, failure=replace(failure, cause=advice, place=place, advice=""))

    result = replace(result, checks=tuple(map(explained, result.checks)))
    if _is_heavy(again.score - result.score, result) and again.score > (result.if_mended or 0):
        return replace(result, repair=Repair(place, advice, again.score))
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
