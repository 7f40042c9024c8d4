"""Runs of a program that are quick to make again, for trying hundreds of repairs."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from outfox.exercises.calls.outcome import Outcome
from outfox.exercises.witness import Witness

if TYPE_CHECKING:
    from outfox.robot.levels import Level
    from outfox.robot.proof.challenge import Challenge

T = TypeVar("T")


class World(NamedTuple):
    """A robot's run."""

    challenge: "Challenge"
    level: "Level"
    seed: int = 0


class Seen(NamedTuple):
    """What one run did."""

    screens: tuple[str, ...]  # before each line that it read, and after the last
    outcome: Outcome | None = None  # of a call that came to its end
    is_waiting: bool = False
    is_broken: bool = False  # it gave an error, never ended, or lost its world


class Sample(NamedTuple):
    """`is_right` is only a guide to which repairs are worth a check. None means cannot tell."""

    run: Witness | World
    is_right: Callable[[Seen], bool | None] = lambda seen: None


def spread(items: Sequence[T], most: int) -> list[T]:
    """Evenly from the first to the last, in an order of which any start is spread out too."""
    size = min(most, len(items))
    order = sorted(range(size), key=lambda place: f"{place:016b}"[::-1])
    return [items[place * len(items) // size] for place in order]
