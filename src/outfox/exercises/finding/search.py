"""Chooses which repair to check next: the likeliest, by its kind, its line and what it does."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from outfox.exercises.finding import describing, ranking
from outfox.exercises.finding.budgets import Budget
from outfox.exercises.finding.candidates import Candidate, edited
from outfox.exercises.finding.code import Code
from outfox.exercises.finding.quick_tests import QuickTests, Tested
from outfox.exercises.finding.replayer import Replayer
from outfox.exercises.finding.reports import Version
from outfox.exercises.results import Result
from outfox.exercises.samples import Sample
from outfox.runner.connection import Connect
from outfox.runner.program import Program

_MOST_PLAUSIBLE_COST = 5.5


class Checked(NamedTuple):
    candidate: Candidate
    mended: Program
    again: Result
    is_plausible: bool  # it undoes a common slip, and does not just switch some code off


class Search:
    def __init__(
        self,
        program: Program,
        result: Result,
        samples: Iterable[Sample],
        connect: Connect,
        budget: Budget,
        on_progress: Callable[[float], None],
    ) -> None:
        self._program, self._result = program, result
        self._budget, self._on_progress = budget, on_progress
        self._untried: list[Candidate] = []
        self._batches = list(budget.batches)
        self._promising: list[Tested] = []
        self._checks = 0
        self._replayer = Replayer(program, connect, budget.work)
        self._replayer.on_work = self._tell_progress
        self._tests = QuickTests(program, self._replayer, result, islice(samples, budget.samples))

    def checked(
        self, check: Callable[[Program], Result], commands: Sequence[str], starter: str
    ) -> Iterator[Checked]:
        """Each repair that seems worth it, the likeliest first."""
        code = Code(self._program, commands, _texts_shown(self._result, starter))
        trusted = ranking.trusted_lines(code, self._result, starter)
        self._untried = ranking.ranked(code, self._tests.spectrum, trusted, self._budget.max_cost)
        while self._checks < self._budget.checks and (repair := self._next()):
            candidate = repair.candidate
            mended = replace(self._program, source=edited(self._program.lines, candidate.edit))
            again = check(mended)
            self._checks += 1
            self._tell_progress()
            is_common = candidate.cost <= _MOST_PLAUSIBLE_COST and repair.reached is not None
            yield Checked(
                candidate, mended, again, is_common and not self._tests.lines_cut_off(repair)
            )
            self._tests.learn(repair, again)

    def describe(self, line: int, mended: Program) -> str:
        """What the line does in a run that fails, as the program is."""
        case = max(self._tests.failing, key=lambda case: line in case.lines, default=None)
        if not case:
            return ""
        versions = [Version({}, [case.number], line)]
        if len(mended.lines) == len(self._program.lines):
            versions.append(versions[0]._replace(edit={line: [mended.text_of(line)]}))
        self._replayer.work_left = self._budget.work  # the search may have left none
        self._replayer.on_work = lambda: None
        replayed = self._replayer.replayed(versions, records_lines=True)
        visits = [replays[0].visits for replays in replayed if replays]
        if not visits:
            return ""
        return describing.describe(self._program, line, case.sample.run, visits[0], visits[-1])

    def _next(self) -> Tested | None:
        """More runs are made only while they could turn up a likelier repair."""
        while True:
            self._promising.sort(key=self._cost)
            cost = self._cost(self._promising[0]) if self._promising else math.inf
            can_run = self._replayer.can_run
            if can_run and self._batches and self._untried and cost > self._untried[0].cost + 1:
                size = self._batches.pop(0)
                self._promising += self._tests.try_on_failing(self._untried[:size])
                del self._untried[:size]
            elif cost > self._budget.max_cost + 2:
                return None
            elif can_run and self._promising[0].reached is None:
                waiting = [each for each in self._promising if each.reached is None]
                self._tests.try_on_all(waiting[: self._budget.finalists])
            else:
                return self._promising.pop(0)

    def _cost(self, repair: Tested) -> float:
        return repair.candidate.cost + self._tests.extra_cost(repair)

    def _tell_progress(self) -> None:
        work = 1 - max(self._replayer.work_left, 0) / self._budget.work
        self._on_progress((work + self._checks / self._budget.checks) / 2)


def _texts_shown(result: Result, starter: str) -> list[str]:
    """The lines typed in the runs that fail, and what their messages and the starter quote."""
    failures = [check.failure for check in result.failures if check.failure]
    typed = [line for each in failures if each.witness for line in each.witness.typed]
    said = "\n".join([*(f"{each.expected}\n{each.happened}" for each in failures), starter])
    return [*(text for _, text in re.findall(r"""(["'])([^"'\n]*)\1""", said)), *typed[:10]]
