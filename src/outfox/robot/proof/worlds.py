"""The kinds of world that a program is proved on, each smallest first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, reduce
from itertools import compress, product
from operator import methodcaller, or_
from typing import Any, ClassVar, overload

from outfox import limits
from outfox.chance import Chance
from outfox.robot import rules
from outfox.robot.levels import Level
from outfox.robot.rules import BOULDER, EMPTY, FLAG, ROBOT, ROW_END, WALL

DEFAULT_TILES = 12
FEWEST_TILES = 2
_MOST_SAMPLES = 1_000
_SAMPLED_TILES = 40_000  # in all the samples together


class Worlds(Sequence[Level]):
    """Held as text, because checking each as a `Level` would take longer than a proof."""

    noun: ClassVar[str] = "world"
    exhaustive: ClassVar[bool] = True  # winning them all is a proof
    one_start: ClassVar[bool] = True  # rows of one length, or one row, and the robot in one place

    @cached_property
    def maps(self) -> list[str]:
        raise NotImplementedError

    @cached_property
    def times(self) -> list[int]:
        return [rules.default_time(self.maps[0])] * len(self.maps)

    @property
    def scope(self) -> str:
        """What follows the noun in a sentence."""
        return ""

    def level(self, index: int) -> Level:
        return Level(self.maps[index], self.times[index])

    def __reduce__(self: Any) -> tuple[type, tuple[object, ...]]:
        """A pickle leaves out the maps that have been drawn, of which there may be 100,000."""
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    def __len__(self) -> int:
        return len(self.maps)

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> list[Level]: ...
    def __getitem__(self, index: int | slice) -> Level | list[Level]:
        if isinstance(index, slice):
            return [self.level(each) for each in range(len(self))[index]]
        return self.level(index)


@dataclass(frozen=True)
class Corridors(Worlds):
    """Every corridor with the robot first: by length, then boulders, then alphabet."""

    noun = "corridor"
    tiles: int = DEFAULT_TILES

    @cached_property
    def maps(self) -> list[str]:
        maps: list[str] = []
        # The ends of corridors, by their boulders. To put a tile in front keeps them in order.
        flagless: list[list[str]] = [[""]]
        flagged: list[list[str]] = []
        for _ in range(1, self.tiles):
            flagged = [
                _each_after(BOULDER, fewer) + _each_after(FLAG, plain) + _each_after(EMPTY, same)
                for fewer, plain, same in zip([[], *flagged], flagless, [*flagged, []], strict=True)
            ]
            flagless = [
                _each_after(BOULDER, fewer) + _each_after(EMPTY, same)
                for fewer, same in zip([[], *flagless], [*flagless, []], strict=True)
            ]
            maps += [ROBOT + end for ends in flagged for end in ends]
        return maps

    @cached_property
    def times(self) -> list[int]:
        return [rules.MOVES_PER_TILE * length for length in map(len, self.maps)]

    @property
    def scope(self) -> str:
        return f" of up to {self.tiles} tiles"

    @property
    def best_worst_moves(self) -> int:
        """What the hardest corridor, all boulders, takes the best possible program."""
        return 2 * self.tiles - 3


@dataclass(frozen=True)
class Mazes(Worlds):
    """Every maze of a size: by the tiles that are not wall, then alphabet.

    The robot is at the top left, there is no boulder, and the flag can be reached.
    """

    noun = "maze"
    columns: int
    rows: int

    @cached_property
    def maps(self) -> list[str]:
        rows = ["".join(row) for row in product(EMPTY + WALL, repeat=self.columns)]
        first_rows = [ROBOT + row[1:] for row in rows if row[0] == EMPTY]
        layouts = list(map(ROW_END.join, product(first_rows, *[rows] * (self.rows - 1))))
        mazes = [
            f"{layout[:place]}{FLAG}{layout[place + 1 :]}"
            for place, is_in_reach in _reach_in_each(layouts, self.columns + 1).items()
            for layout in compress(layouts, is_in_reach)
        ]
        return sorted(sorted(mazes), key=methodcaller("count", WALL), reverse=True)

    @property
    def scope(self) -> str:
        return f" of {self.columns} × {self.rows}"


@dataclass(frozen=True)
class SampledMazes(Mazes):
    """Some mazes of a size that has too many to try, the same ones every time."""

    exhaustive = False

    @cached_property
    def maps(self) -> list[str]:
        chance = Chance(self.columns, self.rows)
        wanted = min(_MOST_SAMPLES, _SAMPLED_TILES // (self.columns * self.rows))
        mazes: dict[str, None] = {}
        while len(mazes) < wanted:
            walls = chance.below(45)  # per cent; with more, little is in reach
            rows = (
                "".join(WALL if chance.below(100) < walls else EMPTY for _ in range(self.columns))
                for _ in range(self.rows)
            )
            layout = ROBOT + ROW_END.join(rows)[1:]
            if places := reachable(layout):
                mazes[with_tiles(layout, [chance.choice(places)], FLAG)] = None
        return list(mazes)


@dataclass(frozen=True)
class Listed(Worlds):
    """Any levels, such as a lesson's."""

    one_start = False
    levels: Sequence[tuple[str, int, bool]]  # the fields of each

    @cached_property
    def maps(self) -> list[str]:
        return [maze for maze, _, _ in self.levels]

    @cached_property
    def times(self) -> list[int]:
        return [time for _, time, _ in self.levels]

    def level(self, index: int) -> Level:
        return Level(*self.levels[index])


def mazes_of(columns: int, rows: int) -> Mazes:
    too_many = columns * rows > limits.PROOF_TILES
    return (SampledMazes if too_many else Mazes)(columns, rows)


def worlds_of(levels: Sequence[Level]) -> Worlds:
    if isinstance(levels, Worlds):
        return levels
    return Listed([(level.map, level.time, level.map_allowed) for level in levels])


def reachable(maze: str) -> list[int]:
    """The places in a map's text that the robot can get to from the top left, nearest first."""
    stride = maze.find(ROW_END) + 1 or len(maze) + 1
    unseen = [tile not in (WALL, ROW_END) for tile in maze] + [False] * (stride + 1)
    unseen[0], places = False, [0]
    for place in places:
        for beside in place + 1, place + stride, place - 1, place - stride:
            if unseen[beside]:
                unseen[beside] = False
                places.append(beside)
    return places[1:]


def _reach_in_each(layouts: list[str], stride: int) -> dict[int, bytes]:
    """For each place but the robot's, the layouts in which it is `reachable`.

    All are flooded at once: a place is one number, which has a byte for each layout.
    """
    text, length = "".join(layouts).encode(), len(layouts[0])
    is_empty = bytes(code == ord(EMPTY) for code in range(256))
    empty = {
        p: int.from_bytes(text[p::length].translate(is_empty), "big") for p in range(1, length)
    }
    reached, before = {0: -1}, None
    while reached != before:
        before = dict(reached)
        for place, layouts_open in empty.items():
            beside = (reached.get(place + step, 0) for step in (1, -1, stride, -stride))
            reached[place] = layouts_open & reduce(or_, beside)
    return {place: reached[place].to_bytes(len(layouts), "big") for place in empty}


def with_tiles(maze: str, places: Iterable[int], tile: str) -> str:
    tiles = list(maze)
    for place in places:
        tiles[place] = tile
    return "".join(tiles)


def _each_after(tile: str, ends: list[str]) -> list[str]:
    return [tile + end for end in ends]
