"""A house as one flat string of bytes, which is what flood fills and searches walk over."""

from collections.abc import Iterator, Sequence

from outfox.house import plan
from outfox.house.plan import Position

Cell = int  # an index into Grid.cells
KeySet = int  # bit k is set if key k is held

WALL = 0  # false, so that one test skips both walls and cells that were struck off
OFF_MAP = ord("~")
FLOOR, TREASURE = ord(plan.FLOOR), ord(plan.TREASURE)
KEY_BIT = {ord(key): 1 << number for number, key in enumerate(plan.KEYS)}
DOOR_BIT = {ord(door): 1 << number for number, door in enumerate(plan.DOORS)}
ALL_KEYS = sum(KEY_BIT.values())


class Grid:
    """Every row is padded and the map is framed, so a cell's neighbours always exist."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.width = max(map(len, rows)) + 1
        framed = "".join(row.ljust(self.width, chr(OFF_MAP)) for row in ("", *rows, ""))
        self.cells = framed.encode().replace(plan.WALL.encode(), bytes([WALL]))
        self.steps = {-self.width: "n", 1: "e", self.width: "s", -1: "w"}

    def cell(self, position: Position) -> Cell:
        return (position[0] + 1) * self.width + position[1]

    def position(self, cell: Cell) -> Position:
        return divmod(cell - self.width, self.width)

    def find(self, kind: int) -> Iterator[Cell]:
        """The cells of one kind, in reading order."""
        cell = -1
        while (cell := self.cells.find(kind, cell + 1)) >= 0:
            yield cell

    def passable(self, keys: KeySet) -> bytearray:
        """1 for each cell that a player with these keys may enter, and 0 for the others."""
        shut = {WALL, OFF_MAP, *(door for door, bit in DOOR_BIT.items() if not bit & keys)}
        return bytearray(self.cells.translate(bytes(kind not in shut for kind in range(256))))
