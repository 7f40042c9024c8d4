"""Tries many repairs on a few quick runs, to choose those that are worth a whole check.

All of this is only a guide. A repair counts once `causes` has seen it checked.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from outfox.exercises.finding.candidates import Candidate, origins
from outfox.exercises.finding.ranking import Spectrum
from outfox.exercises.finding.replayer import Replayer
from outfox.exercises.finding.reports import Replayed, Version
from outfox.exercises.results import Result
from outfox.exercises.samples import Sample, Seen, World
from outfox.exercises.witness import Witness
from outfox.runner.program import Program

_JUST_STARTED = Sample(Witness())  # all that there is of a program that fails as it loads
_MOST_WITNESSES = 3
_MOST_TURNS = 5_000  # for one repair, in the failing cases, and again in the others


@dataclass(eq=False)
class Case:
    """A sample, with what the program does in it as it is."""

    number: int
    sample: Sample
    original: Replayed
    lines: set[int]
    verdicts: dict[Seen, bool | None] = field(default_factory=dict)

    def verdict(self, seen: Seen) -> bool | None:
        if seen not in self.verdicts:
            self.verdicts[seen] = not seen.is_broken and self.sample.is_right(seen)
        return self.verdicts[seen]

    @property
    def fails(self) -> bool:
        return self.verdict(self.original.seen) is False


@dataclass(eq=False)
class Tested:
    """A repair that changes what goes wrong."""

    candidate: Candidate
    seen: dict[Case, Seen]
    reached: set[int] | None = None  # the learner's lines, once it has been through every case


class QuickTests:
    def __init__(
        self, program: Program, replayer: Replayer, result: Result, samples: Iterable[Sample]
    ) -> None:
        self._program, self._replayer, self._score = program, replayer, result.score
        self._refuted: list[Tested] = []
        witnesses = _witnesses_of(result)
        self._cases = self._replayed([*map(Sample, witnesses), *samples] or [_JUST_STARTED])
        failing = _failing(self._cases[: len(witnesses)], self._cases[len(witnesses) :])
        self.spectrum = Spectrum()
        for case in self._cases:
            if case in failing or not case.fails:
                self.spectrum.add(case.original.lines, case.fails)
        self.failing = _quickest(failing)  # each repair meets these first
        others = [case for case in self._cases if case not in self.failing]
        self._all = [*self.failing, *_quickest(others, covers_lines=True)]
        self._reached = set[int]().union(*(case.lines for case in self._all))

    def try_on_failing(self, candidates: Sequence[Candidate]) -> list[Tested]:
        """Returns those that may do better in a failing run."""
        versions = [_version(each, self.failing) for each in candidates]
        kept = []
        for candidate, replays in zip(candidates, self._replayer.replayed(versions), strict=False):
            seen = {self._cases[each.run]: each.seen for each in replays}
            if any(case.verdict(each) is not False for case, each in seen.items()):
                kept.append(Tested(candidate, seen))
        return kept

    def try_on_all(self, repairs: Sequence[Tested]) -> None:
        versions = [_version(each.candidate, self._all) for each in repairs]
        fragile = [case.number for case in self._all if not case.original.seen.is_broken]
        replayed = self._replayer.replayed(versions, records_lines=True, fragile=fragile)
        for repair, replays in zip(repairs, replayed, strict=False):
            repair.seen |= {self._cases[each.run]: each.seen for each in replays}
            own = origins(self._program.lines, repair.candidate)
            lines = {line for each in replays for turn in each.lines for line in turn}
            untouched = (case.lines for case in self._all if case not in repair.seen)
            repair.reached = {own[n] for n in lines if n < len(own)}.union(*untouched)

    def learn(self, repair: Tested, again: Result) -> None:
        """From a whole check: any repair that does the same in a run that fails is no better."""
        if again.score <= self._score:
            self._refuted.append(repair)
        witnesses = _witnesses_of(again)
        for case, seen in repair.seen.items():
            if case.sample.run in witnesses:
                case.verdicts[seen] = False

    def lines_cut_off(self, repair: Tested) -> set[int]:
        """Those that ran, and with the repair never do. Every line was written to be run."""
        if repair.reached is None:
            return set()
        return self._reached - repair.reached - {repair.candidate.line}

    def extra_cost(self, repair: Tested) -> float:
        """For what it was seen to do. Below 0 if that looks right."""
        tried = self.failing if repair.reached is None else self._all
        seen = {case: repair.seen.get(case, case.original.seen) for case in tried}
        mended = [case.verdict(seen[case]) for case in tried if case.fails]
        cost = (6 * mended.count(False) - 2 * mended.count(True)) / max(len(mended), 1)
        cost += 3 * (False in mended)  # one slip's own repair mends every case
        cost += any(_changes_early(case, seen[case]) for case in self.failing)
        cost += 2 * all(_ends_alike(case, seen[case]) for case in self.failing)
        if repair.reached is None:
            return cost
        changed = [case for case in tried if seen[case] != case.original.seen and not case.fails]
        verdicts = [case.verdict(seen[case]) for case in changed]
        if verdicts.count(False) > 1 or any(seen[case].is_broken for case in changed):
            return math.inf
        cost += 4 * verdicts.count(False) + 1.5 * verdicts.count(None) / len(tried)
        cost += min(len(self.lines_cut_off(repair)), 4)
        cost -= 0.7 * min(len(repair.reached - self._reached), 3)
        for other in self._refuted:
            is_alike = all(other.seen.get(case, case.original.seen) == seen[case] for case in tried)
            cost += 2 * is_alike + 0.4 * (other.candidate.line == repair.candidate.line)
        return cost

    def _replayed(self, samples: list[Sample]) -> list[Case]:
        replays = self._replayer.add([sample.run for sample in samples])
        return [
            Case(number, sample, replay, {line for turn in replay.lines for line in turn})
            for number, (sample, replay) in enumerate(zip(samples, replays, strict=False))
        ]


def _failing(witnessed: list[Case], others: list[Case]) -> list[Case]:
    """A few cases that fail, marked so whatever their samples can tell."""
    told = sorted((case for case in others if case.fails), key=_turns_if_mended)
    chosen = [*witnessed, *told[: 1 if witnessed else _MOST_WITNESSES]]
    if not chosen:  # some checks have no witness, so all that we know is that more is due
        chosen = sorted(others, key=lambda case: -len(case.lines))[:_MOST_WITNESSES]
    for case in chosen:
        case.verdicts[case.original.seen] = False
    return chosen


def _witnesses_of(result: Result) -> list[Witness | World]:
    found: list[Witness | World] = []
    for check in result.failures:
        witness = check.failure and not check.is_to_do and check.failure.witness
        if witness and witness.can_replay and witness not in found:
            found.append(witness)
    return found[:_MOST_WITNESSES]


def _quickest(cases: list[Case], covers_lines: bool = False) -> list[Case]:
    """At least one, and if asked, any slow one that runs a line which the others do not."""
    kept: list[Case] = []
    covered: set[int] = set()
    turns = _MOST_TURNS
    for case in sorted(cases, key=_turns_if_mended):
        turns -= _turns_if_mended(case)
        if turns >= 0 or not kept or (covers_lines and case.lines - covered):
            kept.append(case)
            covered |= case.lines
    return kept


def _turns_if_mended(case: Case) -> int:
    """A run that broke may have been endless, and take only a few turns once it is mended."""
    turns = case.original.turns
    return min(turns, _MOST_TURNS // 10) if case.original.seen.is_broken else turns


def _version(candidate: Candidate, cases: Sequence[Case]) -> Version:
    touched = [case.number for case in cases if not case.lines.isdisjoint(candidate.near)]
    return Version(candidate.edit, touched)


def _ends_alike(case: Case, seen: Seen) -> bool:
    """Whether the turn that went wrong looks as it did. A robot's run is all one turn."""
    original = case.original.seen
    return seen.screens[-1:] == original.screens[-1:] and seen[1:] == original[1:]


def _changes_early(case: Case, seen: Seen) -> bool:
    """Whether it differs before the turn that went wrong."""
    earlier = case.original.seen.screens[:-1]
    return seen.screens[: len(earlier)] != earlier
