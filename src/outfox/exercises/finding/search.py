"""Chooses which repair to check next: the likeliest, by its kind, its line and what it does."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from outfox.exercises.finding import doings, ranking
from outfox.exercises.finding.budgets import Budget
from outfox.exercises.finding.candidates import Candidate, edited
from outfox.exercises.finding.code import Code
from outfox.exercises.finding.replays import Replayer
from outfox.exercises.finding.reports import Version
from outfox.exercises.finding.screening import Hopeful, Screen
from outfox.exercises.results import Result
from outfox.exercises.samples import Sample
from outfox.runner.connection import Connect
from outfox.runner.program import Program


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
        self._program, self._budget, self._on_progress = program, budget, on_progress
        self._replayer = Replayer(program, connect, budget.work)
        self._replayer.on_work = self._tell_progress
        self._screen = Screen(program, self._replayer)
        self._untried: list[Candidate] = []
        self._batches = list(budget.batches)
        self._hopefuls: list[Hopeful] = []
        self._checks = 0
        self._result = result
        self._screen.begin(result, islice(samples, budget.samples))

    def checked(
        self, check: Callable[[Program], Result], commands: Sequence[str], starter: str
    ) -> Iterator[tuple[Candidate, Program, Result]]:
        """Each repair that seems worth it, with the mended program and its result."""
        code, spectrum = Code(self._program, commands), self._screen.spectrum
        trusted = ranking.trusted_lines(code, self._result, starter)
        self._untried = ranking.ranked(code, spectrum, trusted, self._budget.dearest)
        while self._checks < self._budget.checks and (hopeful := self._next()):
            mended = replace(
                self._program, source=edited(self._program.lines, hopeful.candidate.edit)
            )
            again = check(mended)
            self._checks += 1
            self._tell_progress()
            yield hopeful.candidate, mended, again
            self._screen.refute(hopeful, again)

    def doings(self, line: int, mended: Program) -> str:
        """What the line does in a run that fails, as the program is."""
        leads = sorted(self._screen.leads, key=lambda case: line not in case.lines)
        if not leads:
            return ""
        versions = [Version({}, [leads[0].number], line)]
        if len(mended.lines) == len(self._program.lines):
            versions.append(versions[0]._replace(edit={line: [mended.text_of(line)]}))
        self._replayer.work_left = self._budget.work  # the search may have left none
        replayed = self._replayer.replayed(versions, records_lines=True)
        visits = [replays[0].visits for replays in replayed if replays]
        if not visits:
            return ""
        return doings.told(self._program, line, leads[0].sample.run, visits[0], visits[-1])

    def _next(self) -> Hopeful | None:
        """More runs are made only while they could turn up a likelier repair."""
        while True:
            self._hopefuls.sort(key=self._cost)
            can_run = self._replayer.can_run
            ready = [each for each in self._hopefuls if can_run or each.reached is not None]
            cost = self._cost(ready[0]) if ready else math.inf
            if can_run and self._batches and self._untried and cost > self._untried[0].cost:
                size = self._batches.pop(0)
                self._hopefuls += self._screen.sift(self._untried[:size])
                del self._untried[:size]
            elif cost > self._budget.dearest + 2:
                return None
            elif ready[0].reached is None:
                waiting = [each for each in ready if each.reached is None]
                self._screen.rehearse(waiting[: self._budget.rehearsals])
            else:
                self._hopefuls.remove(ready[0])
                return ready[0]

    def _cost(self, hopeful: Hopeful) -> float:
        return hopeful.candidate.cost + self._screen.doubt(hopeful)

    def _tell_progress(self) -> None:
        work = 1 - max(self._replayer.work_left, 0) / self._budget.work
        self._on_progress((work + self._checks / self._budget.checks) / 2)
