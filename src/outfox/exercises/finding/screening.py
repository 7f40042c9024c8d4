"""Tries many repairs on a few quick runs, to choose those that are worth a whole check.

All of this is only a guide. A repair counts once `causes` has seen it checked.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from outfox.exercises.finding.candidates import Candidate, origins
from outfox.exercises.finding.ranking import Spectrum
from outfox.exercises.finding.replays import Replayer
from outfox.exercises.finding.reports import Replayed, Version
from outfox.exercises.results import Result
from outfox.exercises.samples import Sample, Seen, World
from outfox.exercises.witness import Witness
from outfox.runner.program import Program

_MOST_WITNESSES = 3
_TURNS_OF_LEADS, _TURNS_OF_CASES = 5_000, 100_000  # in all, for one repair


@dataclass(eq=False)
class Case:
    """A sample, with what the program does in it as it is."""

    number: int
    sample: Sample
    first: Replayed
    lines: set[int]
    verdicts: dict[Seen, bool | None] = field(default_factory=dict)

    def verdict(self, seen: Seen) -> bool | None:
        if seen not in self.verdicts:
            self.verdicts[seen] = not seen.is_broken and self.sample.is_right(seen)
        return self.verdicts[seen]

    @property
    def fails(self) -> bool:
        return self.verdict(self.first.seen) is False


@dataclass(eq=False)
class Hopeful:
    """A repair that changes what goes wrong."""

    candidate: Candidate
    seen: dict[Case, Seen]
    reached: set[int] | None = None  # the learner's lines, once it has been through every case


class Screen:
    def __init__(self, program: Program, replayer: Replayer) -> None:
        self.cases: list[Case] = []
        self.leads: list[Case] = []  # the failing ones, on which each repair is tried first
        self.spectrum = Spectrum()
        self._program, self._replayer = program, replayer
        self._rehearsed: list[Case] = []
        self._reached: set[int] = set()
        self._refuted: list[Hopeful] = []
        self._score = 0

    def begin(self, result: Result, samples: Iterable[Sample]) -> None:
        witnesses, self._score = witnesses_of(result), result.score
        self._add([*map(Sample, witnesses), *samples])
        told, others = self.cases[: len(witnesses)], self.cases[len(witnesses) :]
        for case in told:
            case.verdicts[case.first.seen] = False
        failing = sorted((case for case in others if case.fails), key=lambda c: c.first.turns)
        self.leads = [*told, *failing[: 1 if told else _MOST_WITNESSES]]
        if not self.leads:  # some checks have no witness, so all that we know is that more is due
            self.leads = sorted(others, key=lambda case: -len(case.lines))[:_MOST_WITNESSES]
            for case in self.leads:
                case.verdicts[case.first.seen] = False
        for case in self.cases:
            if case in self.leads or not case.fails:
                self.spectrum.add(case.first.lines, case.fails)
        self.leads = _affordable(self.leads, _TURNS_OF_LEADS)
        quick = _affordable(self.cases, _TURNS_OF_CASES)
        self._rehearsed = [*self.leads, *(case for case in quick if case not in self.leads)]
        self._reached = self._reached.union(*(case.lines for case in self._rehearsed))

    def sift(self, candidates: Sequence[Candidate]) -> list[Hopeful]:
        """Those that do better in a failing run."""
        versions = [self._version(each, self.leads) for each in candidates]
        hopefuls = []
        for candidate, replays in zip(candidates, self._replayer.replayed(versions), strict=False):
            seen = {self.cases[each.run]: each.seen for each in replays}
            if any(case.verdict(each) is not False for case, each in seen.items()):
                hopefuls.append(Hopeful(candidate, seen))
        return hopefuls

    def rehearse(self, hopefuls: Sequence[Hopeful]) -> None:
        """Put them through every case."""
        versions = [self._version(each.candidate, self._rehearsed) for each in hopefuls]
        fragile = [case.number for case in self.cases if not case.first.seen.is_broken]
        replayed = self._replayer.replayed(versions, records_lines=True, fragile=fragile)
        for hopeful, replays in zip(hopefuls, replayed, strict=False):
            hopeful.seen |= {self.cases[each.run]: each.seen for each in replays}
            own = origins(self._program.lines, hopeful.candidate)
            lines = {line for each in replays for turn in each.lines for line in turn}
            untouched = (case.lines for case in self._rehearsed if case not in hopeful.seen)
            hopeful.reached = {own[n] for n in lines if n < len(own)}.union(*untouched)

    def refute(self, hopeful: Hopeful, again: Result) -> None:
        """Any repair that does the same in a run that still fails is no better."""
        if again.score <= self._score:
            self._refuted.append(hopeful)
        witnesses = witnesses_of(again)
        for case, seen in hopeful.seen.items():
            if case.sample.run in witnesses:
                case.verdicts[seen] = False

    def doubt(self, hopeful: Hopeful) -> float:
        """What to add to its cost, for what it was seen to do. Below 0 if that looks right."""
        tried = self.leads if hopeful.reached is None else self._rehearsed
        seen = {case: hopeful.seen.get(case, case.first.seen) for case in tried}
        mended = [case.verdict(seen[case]) for case in tried if case.fails]
        doubt = (6 * mended.count(False) - 2 * mended.count(True)) / max(len(mended), 1)
        changed = [case for case in tried if seen[case] != case.first.seen]
        doubt += any(_changes_early(case, seen[case]) for case in changed if case in self.leads)
        if hopeful.reached is None:
            return doubt
        if any(seen[case].is_broken and not case.fails for case in changed):
            return math.inf
        others = [case.verdict(seen[case]) for case in changed if not case.fails]
        doubt += 4 * min(others.count(False), 2) + 1.5 * others.count(None) / len(tried)
        # Every line was written to be run, and a slip often keeps some from it.
        lost = self._reached - hopeful.reached - {hopeful.candidate.line}
        doubt += 0.7 * min(len(lost), 5) - 0.7 * min(len(hopeful.reached - self._reached), 3)
        for other in self._refuted:
            is_alike = all(other.seen.get(case, case.first.seen) == seen[case] for case in tried)
            doubt += 2 * is_alike + 0.2 * (other.candidate.line == hopeful.candidate.line)
        return doubt

    def _add(self, samples: list[Sample]) -> None:
        replays = self._replayer.add([sample.run for sample in samples])
        for sample, replay in zip(samples, replays, strict=False):
            lines = {line for turn in replay.lines for line in turn}
            self.cases.append(Case(len(self.cases), sample, replay, lines))

    def _version(self, candidate: Candidate, cases: Sequence[Case]) -> Version:
        touched = [case.number for case in cases if not case.lines.isdisjoint(candidate.near)]
        return Version(candidate.edit, touched)


def witnesses_of(result: Result) -> list[Witness | World]:
    found: list[Witness | World] = []
    for check in result.failures:
        witness = check.failure and not check.is_to_do and check.failure.witness
        if witness and witness.can_replay and witness not in found:
            found.append(witness)
    return found[:_MOST_WITNESSES]


def _affordable(cases: list[Case], turns: int) -> list[Case]:
    """The quickest, and at least one. A run that broke takes only a few turns once it is mended."""

    def cost(case: Case) -> int:
        return min(case.first.turns, turns // 10) if case.first.seen.is_broken else case.first.turns

    cases = sorted(cases, key=cost)
    return cases[: max(1, sum(total <= turns for total in accumulate(map(cost, cases))))]


def _changes_early(case: Case, seen: Seen) -> bool:
    """Whether it differs before the turn that went wrong."""
    earlier = case.first.seen.screens[:-1]
    return seen.screens[: len(earlier)] != earlier
