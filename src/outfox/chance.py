"""Seeded random choices that are the same on every machine and Python version.

Python promises that only for `random.random()`, not for `shuffle`, `choice` or `randrange`.
Not importing `random` also keeps outfox working beside a learner's own `random.py`.
"""

import os
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_MASK = 2**64 - 1


def fresh_seed() -> int:
    """An unpredictable seed that is short enough to copy by hand."""
    return int.from_bytes(os.urandom(4), "big") % 1_000_000


class Chance:
    """The SplitMix64 generator. Several seeds, such as a game's and a turn's, give one stream."""

    def __init__(self, *seeds: int) -> None:
        self._state = 0
        for seed in seeds:
            self._state = self._next() ^ (seed & _MASK)

    def _next(self) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31)

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        return self._next() * limit >> 64

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
