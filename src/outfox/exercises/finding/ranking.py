"""Lists the repairs worth trying, likeliest first, from the lines that each turn ran."""

import ast
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from outfox.exercises.finding.candidates import Candidate
from outfox.exercises.finding.code import Code, Scope, head_of, last_line
from outfox.exercises.finding.whole_lines import Lines
from outfox.exercises.finding.within_a_line import repairs_within
from outfox.exercises.results import Result
from outfox.runner.guard.counters import Function, has_body

_MOST_CANDIDATES = 40_000
_COST_OF_A_TRUSTED_LINE = 2
_COST_OF_AN_UNUSED_NAME = 1.5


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
    code: Code, spectrum: Spectrum, trusted: Collection[int], max_cost: float
) -> list[Candidate]:
    costs = {line: spectrum.cost(line) for line in spectrum.reached}
    style = _Style(code)
    best: dict[object, Candidate] = {}
    for each in islice(_candidates(code, spectrum.reached), _MOST_CANDIDATES):
        if each.cost > max_cost or not (near := [costs[n] for n in each.near if n in costs]):
            continue
        cost = each.cost + min(near) + style.cost(each)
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


class _Style:
    """A slip is often the one line that does a thing differently from the rest of its program."""

    def __init__(self, code: Code) -> None:
        self._lines = code.program.lines
        self._phrases = Counter(each for text in self._lines for each in _phrases_in(text))
        self._uses = Counter(word for text in self._lines for word in _names_in(text))
        stored = (n for n in code.program.nodes if isinstance(getattr(n, "ctx", None), ast.Store))
        self._own = {*code.functions, *(n.id for n in stored if isinstance(n, ast.Name))}

    def cost(self, candidate: Candidate) -> float:
        """Below 0 if the repaired program looks more natural than it did."""
        old = "\n".join(self._lines[line - 1] for line in candidate.edit)
        new = "\n".join(text for texts in candidate.edit.values() for text in texts)
        return self._oddness(old, new) + _COST_OF_AN_UNUSED_NAME * self._more_unused(old, new)

    def _oddness(self, old: str, new: str) -> float:
        if "\n" in old or "\n" in new or not new:
            return 0
        before, after = _phrases_in(old), _phrases_in(new)
        strange = sum(self._phrases[phrase] == 0 for phrase in after - before)
        dropped = sum(self._phrases[phrase] == 1 for phrase in before - after)
        return max(-0.5, min(0.5, (strange - dropped) / 4))

    def _more_unused(self, old: str, new: str) -> int:
        """How many more of the program's own names are written only once."""
        before, after = _names_in(old), _names_in(new)
        return sum(
            (self._uses[name] - before.count(name) + after.count(name) == 1)
            - (self._uses[name] == 1)
            for name in self._own.intersection([*before, *after])
        )


@lru_cache(maxsize=256)
def _phrases_in(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+|[^\w\s]", text)
    return {*zip(words, words[1:], words[2:], strict=False)}


@lru_cache(maxsize=256)
def _names_in(text: str) -> list[str]:
    """Roughly: less those in comments and in plain texts."""
    return re.findall(r"\w+", re.sub(r"""(?<!f)("[^"{]*"|'[^'{]*')|#.*""", "", text))
