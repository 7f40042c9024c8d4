"""Judges the checks of a teacher's exercise, by the results that were kept from their answer."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest

from outfox.exercises.authored import shows
from outfox.exercises.authored.definition import Case, CheckSpec, Definition
from outfox.exercises.authored.reports import Ban, Request, Trial, Tried
from outfox.exercises.authored.trials import Lost, Trials, trial_for
from outfox.exercises.calls import comparing
from outfox.exercises.calls.outcome import Outcome
from outfox.exercises.dialog import transcripts
from outfox.exercises.failure import Failure, Wrong
from outfox.exercises.no_answer import not_written, why_no_answer
from outfox.exercises.reports import GAVE_UP
from outfox.exercises.witness import Witness
from outfox.runner.connection import Connect
from outfox.runner.messages import DecodeError
from outfox.runner.outline import Statement, outline_of
from outfox.runner.program import Program
from outfox.wording import listing, printable, shortened

# The answer gets a tenth of this, so a slower method than the teacher's still passes.
TURNS = 2_000_000

_ASKS = "{name} asks with input(), but it is given all that it needs as its arguments."
_REMEMBERS = (
    "{name} is right when it is first called, but keeps something from an earlier call. "
    "Look for a list or a variable that is made outside it, or in its def line."
)
_MOST_LINES_SHOWN = 4


class Evidence:
    """All of the checks are tried at once, when the first is asked for."""

    def __init__(
        self,
        definition: Definition,
        program: Program,
        connect: Connect,
        seed: int = 0,
    ) -> None:
        self._definition = definition
        self._checks = [check for check in definition.checks if not check.by_teacher]
        self._program = program
        self._seed = seed if re.search(r"\brandom\b", program.source) else None
        request = Request(functions_of(definition.checks), definition.data, TURNS, seed)
        self._trials = Trials(program, connect, request)

    @property
    def timed_out(self) -> bool:
        return self._trials.timed_out

    def require_loaded(self) -> None:
        _ = self.failures

    def notes(self) -> Sequence[Failure]:
        return self._trials.notes

    @cached_property
    def failures(self) -> dict[str, Failure]:
        """By the ids of their checks."""
        bans = {check.id: Ban(check.call, check.forbids) for check in self._checks if check.forbids}
        trials = [
            _trial(check, check.expectation.cases)._replace(large=check.expectation.large)
            for check in self._checks
        ]
        found: dict[CheckSpec, tuple[int, Failure]] = {}
        for check, tried in zip(self._checks, self._trials.run(trials, bans), strict=True):
            if failure := self._forbidden(check):
                found[check] = 0, failure
            elif first := self._first_failure(check, tried):
                found[check] = first
        failures = self._confirmed(found)
        return {check.id: self._finished(check, failure) for check, failure in failures.items()}

    def _forbidden(self, check: CheckSpec) -> Failure | None:
        if use := self._trials.uses.get(check.id):
            cause = f"This uses {use.name}, which this task does not allow."
            advice = f"Do it without {listing(check.forbids, 'or')}."
            return Failure(cause=cause, place=use.place, advice=advice)
        return None

    def _first_failure(self, check: CheckSpec, tried: Tried | Lost) -> tuple[int, Failure] | None:
        """With the number of calls that were made before it."""
        if isinstance(tried, Lost):
            failure = self._of_lost_trial(check, tried.failure)
            return (0, failure) if failure else None
        if tried.missing:
            return 0, tried.missing
        if check.is_dialog:
            failure = self._of_dialog(check, tried)
            return (0, failure) if failure else None
        cases = check.expectation.cases
        if tried.is_cut_short:
            cases = cases[: max(len(tried.outcomes), len(check.expectation.small_cases))]
        for number, (case, got) in enumerate(zip_longest(cases, tried.outcomes)):
            if failure := self._of_call(check, case, got, tried):
                return number, failure
        return None

    def _of_call(
        self, check: CheckSpec, case: Case | None, got: Outcome | None, tried: Tried
    ) -> Failure | None:
        name = check.call
        if case and got:
            got = got if check.compares_arguments else got._replace(after="")
            return comparing.difference(self._program, name, case.arguments, case.expected, got)
        if not case or not tried.error:
            raise DecodeError("A call is missing.")
        error = tried.error
        if tried.is_waiting:
            error = replace(error, cause=_ASKS.format(name=name))
        expected = comparing.returned(case.expected)
        return comparing.at_call(replace(error, expected=expected), name, case.arguments)

    def _of_lost_trial(self, check: CheckSpec, death: Failure) -> Failure | None:
        """Each call is made again by itself, to learn which it was. A large one need not finish."""
        cases = check.expectation.small_cases
        if check.is_dialog:
            call = f"{check.call}({cases[0].arguments})" if check.call else ""
            return replace(death, witness=Witness(call=call, typed=check.typed))
        if death is GAVE_UP:
            return death
        singly = self._trials.run([_trial(check, [case]) for case in cases], starts=1)
        for case, tried in zip(cases, singly, strict=True):
            if isinstance(tried, Lost):
                return comparing.at_call(tried.failure, check.call, case.arguments)
            if failure := self._of_last_call(check, case, tried):
                return failure
        return None if check.expectation.large else death

    def _of_last_call(self, check: CheckSpec, case: Case, tried: Tried | Lost) -> Failure | None:
        if isinstance(tried, Lost) or not tried.outcomes:
            return None
        return self._of_call(check, case, tried.outcomes[-1], tried)

    def _confirmed(self, found: dict[CheckSpec, tuple[int, Failure]]) -> dict[CheckSpec, Failure]:
        """A call that came after others is shown alone only if it also fails alone."""
        failures = {check: failure for check, (_, failure) in found.items()}
        later = {check: number for check, (number, _) in found.items() if number}
        trials = [
            _trial(check, check.expectation.cases[first : number + 1])
            for check, number in later.items()
            for first in (number, number - 1)
        ]
        results = iter(self._trials.run(trials, starts=1) if trials else ())
        for check, number in later.items():
            cases, alone, in_pair = check.expectation.cases, next(results), next(results)
            if isinstance(alone, Lost) or self._of_last_call(check, cases[number], alone):
                continue
            again = self._of_last_call(check, cases[number], in_pair)
            needed = cases[number - 1 if again else 0 : number + 1]
            failures[check] = self._after_calls(again or failures[check], check.call, needed)
        return failures

    def _after_calls(self, failure: Failure, name: str, cases: Sequence[Case]) -> Failure:
        calls = [f"{name}({case.arguments})" for case in cases]
        shown = [shortened(call, 200) for call in calls[-_MOST_LINES_SHOWN:]]
        if earlier := len(calls) - len(shown):
            shown.insert(0, f"{earlier} smaller calls")
        failure = replace(
            failure, given=", and then\n".join(shown), witness=Witness(call="\n".join(calls))
        )
        if self._seed is not None or failure.place:
            return failure
        return replace(failure, cause=_REMEMBERS.format(name=name), advice="")

    def _of_dialog(self, check: CheckSpec, tried: Tried) -> Failure | None:
        transcript = transcripts.transcript(tried.screens, tried.typed)
        failure = tried.error or _of_screens(check, tried, transcript)
        call = ""
        for case in check.expectation.cases[:1]:
            call = f"{check.call}({case.arguments})"
            if tried.is_waiting and not failure:
                failure = Failure(
                    cause=f"{check.call} asks again, when all has been typed.",
                    expected="it ends",
                    happened=transcripts.excerpt(transcript),
                )
            got = next(iter(tried.outcomes), None)
            got = got and got._replace(printed="".join(tried.screens[-1:]))
            failure = failure or self._of_call(check, case, got, tried)
        witness = Witness(call=call, typed=tuple(tried.typed), transcript=transcript)
        return failure and replace(failure, given=call, witness=witness)

    def _finished(self, check: CheckSpec, failure: Failure) -> Failure:
        """With the teacher's advice, and the rest of what it takes to see it again."""
        if self._is_untouched(check.call):
            if check.call:
                return why_no_answer(self._program, check.call, has_printed_it=False)
            return not_written("The program", f"Write your program in {self._program.name}.")
        advice = " ".join(filter(None, [failure.advice, check.advice]))
        if witness := failure.witness:
            mentions = self._program.source + witness.call + " ".join(witness.typed)
            files = {name: text for name, text in self._definition.data.items() if name in mentions}
            witness = replace(witness, files=files, seed=self._seed)
        return replace(failure, advice=advice, witness=witness)

    def _is_untouched(self, name: str) -> bool:
        """A starter with a bug to find is work that has begun, so it gets the whole failure."""
        outline = self._program.outline
        if name:
            return name in outline.top_level and not outline.written(name)
        starter = outline_of(self._definition.starter)
        is_blank = not any("print" in statement.calls for statement in starter.statements)
        return is_blank and _code(outline.statements) in ([], _code(starter.statements))


def judge(check_id: str, evidence: Evidence) -> None:
    if failure := evidence.failures.get(check_id):
        raise Wrong(failure)


def functions_of(checks: Sequence[CheckSpec]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(check.call for check in checks if check.call))


def _trial(check: CheckSpec, cases: Sequence[Case]) -> Trial:
    keeps_printing = any(case.expected.printed for case in cases)
    return trial_for(check, [case.arguments for case in cases], keeps_printing)


def _code(statements: Sequence[Statement]) -> list[str]:
    return [statement.code for statement in statements]


def _of_screens(check: CheckSpec, tried: Tried, transcript: str) -> Failure | None:
    """What was typed is left out, since the program did not show it."""
    screen, rivals = "\n".join(tried.screens), check.expectation.rivals
    if (number := shows.first_missing(check.shows, screen, rivals)) is None:
        return None
    text = printable(check.shows[number])
    expected = f'it shows "{text}"'
    if shows.first_missing([check.shows[number]], screen, rivals) is None:
        expected = f'it shows "{text}" after "{printable(check.shows[number - 1])}"'
    cause = ""
    if tried.is_waiting:
        cause = "The program asks for more than this task has to type."
    elif len(list(filter(None, tried.typed))) < len(list(filter(None, check.typed))):
        cause = "The program ends before it has read all that this task has to type."
        if not tried.typed:
            cause = "The program never asks with input(), so nothing can be typed."
        elif not any(tried.typed):
            cause = "What input() gives is thrown away. Keep it, as in: name = input()"
    happened = transcripts.excerpt(transcript)
    return Failure(cause=cause, expected=expected, happened=happened)
