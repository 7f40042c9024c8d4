"""The plan of a house, and the vocabulary of its cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

Position = tuple[int, int]  # row and column, from 0

WALL, FLOOR, TREASURE, PLAYER = "*", " ", "t", "@"
KEYS, DOORS = "01234", "56789"

STEPS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}
OPPOSITE = {"n": "s", "e": "w", "s": "n", "w": "e"}
DIRECTION_NAMES = {"n": "north", "e": "east", "s": "south", "w": "west"}


@dataclass(frozen=True)
class House:
    """A house before anyone has played it. `str(house)` is its map file."""

    rows: tuple[str, ...]  # without the `@`
    start: Position | None = None  # where the `@` was

    @cached_property
    def treasures(self) -> int:
        return sum(row.count(TREASURE) for row in self.rows)

    def __str__(self) -> str:
        return "\n".join(self.rows if self.start is None else put(self.rows, self.start, PLAYER))


def cell_at(rows: Sequence[str], position: Position) -> str:
    """Everything beyond the end of a row or the edge of the map is wall."""
    row, col = position
    return rows[row][col] if 0 <= row < len(rows) and 0 <= col < len(rows[row]) else WALL


def put(rows: tuple[str, ...], position: Position, cell: str) -> tuple[str, ...]:
    row, col = position
    return (*rows[:row], rows[row][:col] + cell + rows[row][col + 1 :], *rows[row + 1 :])


def neighbour(position: Position, direction: str) -> Position:
    down, right = STEPS[direction]
    return position[0] + down, position[1] + right


def key_number(key_or_door: str) -> int:
    """The number that a key shares with its door: 1 for both `1` and `6`."""
    return int(key_or_door) % len(KEYS)


def place(position: Position) -> str:
    return f"row {position[0]}, column {position[1]}"


def trail(start: Position, route: str) -> list[Position]:
    """The cells that a route stands on, from its start to its end."""
    return list(accumulate(route, neighbour, initial=start))
