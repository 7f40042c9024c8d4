"""What an explanation is made of, and what it needs to know about an exercise."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

IN_PLACE = ("append", "extend", "insert", "remove", "sort", "reverse", "clear")  # give None

_MOST_CANDIDATES = 2_000
_LONGEST_NAME = 40


class Mistake(NamedTuple):
    """`program.quote(*mistake)` shows it under the learner's own line."""

    line: int | None
    advice: str


@dataclass(frozen=True)
class Vocabulary:
    """The names of one exercise."""

    functions: tuple[str, ...] = ()  # those that the learner is to define
    commands: tuple[str, ...] = ()  # those that `from module import *` gives them
    listed_commands: tuple[str, ...] = ()  # one spelling of each, to show
    last_commands: tuple[str, ...] = ()  # those that end the run
    module: str | None = None
    synonyms: Mapping[str, str] = field(default_factory=dict)  # a wrong guess, and the right name


def closest(name: str, candidates: Iterable[str], synonyms: Mapping[str, str]) -> str | None:
    """The candidate that `name` was most likely meant to be. Of equals, the first."""
    letters = _letters(name)
    by_letters: dict[str, str] = {}
    for candidate in islice(candidates, _MOST_CANDIDATES):
        if candidate != name and not candidate.startswith("_"):
            earlier = by_letters.setdefault(_letters(candidate), candidate)
            if name.islower() and candidate == earlier.lower():  # count before Count
                by_letters[_letters(candidate)] = candidate
    for synonym, meant in synonyms.items():
        if _letters(synonym) == letters and _letters(meant) in by_letters:
            return meant
    if letters in by_letters or not 2 < len(letters) <= _LONGEST_NAME:
        return by_letters.get(letters)
    allowed = 1 if len(letters) < 6 else 2 if len(letters) < 10 else 3
    near = {
        other: distance
        for other in by_letters
        if abs(len(other) - len(letters)) <= allowed
        and len(set(other) ^ set(letters)) <= 2 * allowed
        and (distance := edit_distance(letters, other)) <= allowed
        and (distance == 1 or other[0] == letters[0])
        and (len(letters) > 4 or other[:1] == letters[0] or sorted(other) == sorted(letters))
    }
    return by_letters[min(near, key=near.__getitem__)] if near else None


def edit_distance(typed: str, meant: str) -> int:
    """How many letters are missing, extra, wrong, or swapped with the next."""
    rows = [list(range(len(meant) + 1))]
    for i, letter in enumerate(typed, 1):
        row = [i]
        for j, other in enumerate(meant, 1):
            best = min(row[-1] + 1, rows[-1][j] + 1, rows[-1][j - 1] + (letter != other))
            if i > 1 and j > 1 and letter == meant[j - 2] and typed[i - 2] == other:
                best = min(best, rows[-2][j - 2] + 1)
            row.append(best)
        rows.append(row)
    return rows[-1][-1]


def _letters(name: str) -> str:
    return name.lower().replace("_", "")
