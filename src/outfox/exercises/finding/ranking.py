"""Lists the repairs worth trying, likeliest first, from the lines that each turn ran."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from outfox.exercises.finding.candidates import Candidate
from outfox.exercises.finding.code import Code, Scope, head_of, last_line
from outfox.exercises.finding.whole_lines import Lines
from outfox.exercises.finding.within_a_line import repairs_within
from outfox.exercises.results import Result
from outfox.runner.guard.counters import Function, has_body

_MOST_CANDIDATES = 40_000
_COST_OF_A_TRUSTED_LINE = 2


class Spectrum:
    """How many failing and passing turns have run each line."""

    def __init__(self) -> None:
        self.reached: set[int] = set()  # by a failing run, in any of its turns
        self._failing: Counter[int] = Counter()
        self._passing: Counter[int] = Counter()
        self._failures = self._passes = 0

    def add(self, turns: Sequence[Collection[int]], fails: bool) -> None:
        """A failing run goes wrong in its last turn."""
        for lines in turns[:-1] if fails else turns:
            self._passing.update(lines)
            self._passes += 1
        if fails:
            self._failing.update(turns[-1])
            self._failures += 1
            self.reached.update(*turns)

    def cost(self, line: int) -> float:
        """0 for a line that only the failing turns run, and all of them."""
        failing = self._failing[line] / max(self._failures, 1)
        passing = self._passing[line] / max(self._passes, 1)
        suspicion = failing and failing / math.sqrt(failing + 3 * passing)  # Ochiai's, by shares
        return -math.log(0.2 + 0.8 * suspicion)


def trusted_lines(code: Code, result: Result, starter: str) -> set[int]:
    """Those that were given, and those of a function that has passed a check of its own."""
    given = set(starter.split("\n"))
    lines = {number for number, text in enumerate(code.program.lines, 1) if text in given}
    for check in result.checks:
        if check.status == "passed" and (function := code.functions.get(check.id)):
            lines.update(range(function.lineno, last_line(function) + 1))
    return lines


def ranked(
    code: Code, spectrum: Spectrum, trusted: Collection[int], dearest: float
) -> list[Candidate]:
    costs = {line: spectrum.cost(line) for line in spectrum.reached}
    habits = _Habits(code.program.lines)
    best: dict[object, Candidate] = {}
    for each in islice(_candidates(code, spectrum.reached), _MOST_CANDIDATES):
        if each.cost > dearest or not (near := [costs[n] for n in each.near if n in costs]):
            continue
        cost = each.cost + min(near) + habits.oddness(each)
        cost += _COST_OF_A_TRUSTED_LINE * (each.line in trusted)
        key = tuple((line, *texts) for line, texts in sorted(each.edit.items()))
        if key not in best or cost < best[key].cost:
            best[key] = each._replace(cost=round(cost, 3))
    return sorted(best.values(), key=lambda each: each.cost)


def _candidates(code: Code, reached: set[int]) -> Iterator[Candidate]:
    scopes: dict[Scope, Lines] = {}
    for statement in code.statements:
        scope = code.scope_of(statement)
        if not _is_live(scope, reached) or isinstance(statement, Function):
            continue
        if scope not in scopes:
            scopes[scope] = Lines(code, scope)
        if not reached.isdisjoint(head_of(statement)):
            yield from repairs_within(code, statement)
        yield from scopes[scope].changes(statement)
    for lines in scopes.values():
        for gap in lines.gaps:
            if not reached.isdisjoint(gap.near):
                yield from lines.additions(gap)


def _is_live(scope: Scope, reached: set[int]) -> bool:
    """A function that is not written yet has no slip."""
    owner = scope.owner
    if not isinstance(owner, Function):
        return True
    inside = range(owner.body[0].lineno, (owner.end_lineno or 0) + 1)
    return has_body(owner) and not reached.isdisjoint(inside)


class _Habits:
    """A slip is often the one line that does a thing differently from the rest of its program."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._phrases = [_phrases_in(text) for text in lines]
        self._counts = Counter(phrase for each in self._phrases for phrase in each)

    def oddness(self, candidate: Candidate) -> float:
        """Below 0 if the repaired line is more like the others than it was."""
        texts = candidate.edit.get(candidate.line, ())
        if len(candidate.edit) != 1 or len(texts) != 1:
            return 0
        old, new = self._phrases[candidate.line - 1], _phrases_in(texts[0])
        strange = sum(self._counts[phrase] == 0 for phrase in new - old)
        dropped = sum(self._counts[phrase] == 1 for phrase in old - new)
        return max(-0.5, min(0.5, (strange - dropped) / 4))


def _phrases_in(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+|[^\w\s]", text)
    return {*zip(words, words[1:], words[2:], strict=False)}
