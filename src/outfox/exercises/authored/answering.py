"""Runs the teacher's answer on each check's cases, to learn what is expected of a student."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from outfox.errors import InputError
from outfox.exercises.authored import expecting
from outfox.exercises.authored.checks_file import Entry
from outfox.exercises.authored.definition import CheckSpec
from outfox.exercises.authored.drawing import Arguments
from outfox.exercises.authored.folder import ANSWER, Folder
from outfox.exercises.authored.judges import TURNS, functions_of
from outfox.exercises.authored.reports import Request, Trial, Tried
from outfox.exercises.authored.trials import Lost, Trials, trial_for
from outfox.exercises.calls.outcome import Outcome
from outfox.exercises.failure import Failure
from outfox.runner.connection import Connect
from outfox.runner.outline import outline_of
from outfox.runner.program import Program
from outfox.wording import printable, shortened

_LONGEST_LARGE = 400  # characters of a result
_ASKS = '{name} asks with input(), so its check must say what is typed, as in: typed = ["Ada"]'
_DROP_IT = (
    "If no student need handle such arguments, have the answer raise an error for them, as with "
    "assert n >= 0, or draw the cases in inputs.py."
)


class Results(NamedTuple):
    """What the answer does in one check."""

    outcomes: dict[str, Outcome]  # by their arguments, less those that are dropped
    screen: str = ""
    why_dropped: Failure | None = None


def results_of(
    folder: Folder,
    entries: Sequence[Entry],
    drawn: Mapping[str, Arguments],
    answer: Program,
    connect: Connect,
) -> dict[str, Results]:
    """A check has a trial that must work, and then one of its `drawn` arguments, if it has any."""
    trials: list[tuple[Entry, Trial]] = []
    for entry in entries:
        spec = entry.spec
        is_bare = spec.call and spec.id not in drawn
        given = entry.examples or ([""] if is_bare else [])
        trials.append((entry, trial_for(spec, given, keeps_printing=True)))
        if spec.id in drawn:
            trials.append((entry, Trial(spec.call, drawn[spec.id].texts, None, True, goes_on=True)))
    # These come last, so that one that brings Python down spoils no other kind.
    for entry in entries:
        if entry.spec.id in drawn and (large := drawn[entry.spec.id].large):
            in_order = sorted(large, key=expecting.size)
            trials.append((entry, Trial(entry.spec.call, in_order, None, True, True, len(large))))
    functions = functions_of([entry.spec for entry in folder.checks.entries])
    request = Request(functions, folder.data, TURNS // 10)
    reports = Trials(answer, connect, request).run([trial for _, trial in trials], starts=1)
    results: dict[str, Results] = {}
    for (entry, trial), report in zip(trials, reports, strict=True):
        spec = entry.spec
        if trial.large:
            results[spec.id].outcomes.update(_of_large(trial, report))
        elif trial.goes_on:
            tried = _finished(folder, spec, trial, report)
            results[spec.id] = _with_drawn(results[spec.id], spec, trial, tried)
        else:
            tried = _finished(folder, spec, trial, report)
            results[spec.id] = _of_given(folder, entry, trial, tried)
    return results


def in_answer(folder: Folder, spec: CheckSpec, failure: Failure | None, cause: str) -> InputError:
    """At the failure's line, or else at the def of the check's function."""
    function = outline_of(folder.answer).top_level.get(spec.call)
    line = function.line if function else 1
    if failure and failure.place:
        line = failure.place.line
    return folder.error(ANSWER, line, cause.strip())


def told(failure: Failure) -> str:
    """Without what is meant for a student."""
    return replace(failure, advice="", notes=()).text()


def _finished(folder: Folder, spec: CheckSpec, trial: Trial, tried: Tried | Lost) -> Tried:
    advice = _DROP_IT if trial.goes_on else ""
    if isinstance(tried, Lost):
        cause = f'The answer did not finish the check "{spec.id}". {tried.failure.happened}'
        raise in_answer(folder, spec, tried.failure, f"{cause} {advice}")
    if tried.missing:
        raise in_answer(folder, spec, tried.missing, tried.missing.happened)
    if tried.error and tried.is_waiting:
        raise in_answer(folder, spec, tried.error, _ASKS.format(name=spec.call))
    if tried.error and tried.was_stopped:
        cause = f"The answer is endless, or too slow, on {_last_call(spec, trial, tried)}."
        raise in_answer(folder, spec, tried.error, f"{cause} {advice or tried.error.happened}")
    return tried


def _of_given(folder: Folder, entry: Entry, trial: Trial, tried: Tried) -> Results:
    spec = entry.spec
    if error := tried.error:
        cause = f"The answer fails on {_last_call(spec, trial, tried)}. {error.happened}"
        if error.place:
            raise in_answer(folder, spec, error, cause)
        raise entry.error("examples" if entry.examples else "call", cause)
    outcomes = {}
    for arguments, outcome in zip(trial.arguments, tried.outcomes, strict=False):
        if outcome and not expecting.can_be_kept(outcome):
            raise in_answer(folder, spec, None, _not_data(spec, arguments, outcome))
        outcomes[arguments] = outcome or Outcome()
    return Results(outcomes, "\n".join(tried.screens))


def _with_drawn(given: Results, spec: CheckSpec, trial: Trial, tried: Tried) -> Results:
    outcomes, why = dict(given.outcomes), tried.error
    for arguments, outcome in zip(trial.arguments, tried.outcomes, strict=False):
        if outcome and expecting.can_be_kept(outcome):
            outcomes[arguments] = outcome
        elif outcome:
            why = Failure(happened=_not_data(spec, arguments, outcome))
    return Results(outcomes, why_dropped=why)


def _of_large(trial: Trial, tried: Tried | Lost) -> dict[str, Outcome]:
    """Only those that the answer does with ease, and whose results a student can read."""
    outcomes = () if isinstance(tried, Lost) else tried.outcomes
    return {
        arguments: outcome
        for arguments, outcome in zip(trial.arguments, outcomes, strict=False)
        if outcome and expecting.can_be_kept(outcome) and sum(map(len, outcome)) <= _LONGEST_LARGE
    }


def _last_call(spec: CheckSpec, trial: Trial, tried: Tried) -> str:
    if not spec.call:
        return f'the check "{spec.id}"'
    return printable(shortened(f"{spec.call}({trial.arguments[len(tried.outcomes) - 1]})", 200))


def _not_data(spec: CheckSpec, arguments: str, outcome: Outcome) -> str:
    return (
        f"What {shortened(f'{spec.call}({arguments})')} gives cannot be compared: "
        f"{printable(shortened(outcome.value))}. A result is made of numbers, strings, lists, "
        f"tuples, sets and dictionaries, and has under {expecting.LONGEST_RESULT:,} characters."
    )
