"""Furnishes an empty house along a walk, so that the walk meets just what a scenario is about."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from outfox.chance import Chance
from outfox.exercises.house.cases import Rows
from outfox.house import plan
from outfox.house.plan import DOORS, FLOOR, KEYS, OPPOSITE, STEPS, TREASURE, WALL, House, Position

NONSENSE, EMPTY_LINE, QUIT = "jump", "", "q"

_CLEARED = str.maketrans(dict.fromkeys(TREASURE + KEYS + DOORS, FLOOR))
_HALL_SIDE = 14
_MOST_TREASURES = 40


class NoRoomError(Exception):
    """The walk cannot go on in this house."""


class Scenario(NamedTuple):
    house: House  # its `start` is an @ in the file
    start: Position | None = None
    commands: tuple[str, ...] = ()
    ways: str = "nesw"  # those in which the game can move its player

    def commands_from(self, start: Position) -> tuple[str, ...]:
        """A game that starts somewhere else this time first walks to the planned start."""
        rows = self.house.rows
        if not self.commands or (start != self.start and plan.cell_at(rows, start) != FLOOR):
            return ()
        routes = walks(start, lambda place: plan.cell_at(rows, place) == FLOOR, self.ways)
        route = next((route for place, route in routes if place == self.start), None)
        return () if route is None else (*route, *self.commands)


class Site:
    """The walls within which a game is tried, and where it starts."""

    def __init__(self, house: House, start: Position, treasures: int | None = None) -> None:
        self.rows = tuple(row.translate(_CLEARED) for row in house.rows)
        # A game that starts on the first floor cell must not find an earlier one where a key was.
        if not any(FLOOR in row.strip() for row in _before(start, house.rows)):
            for row, cells in enumerate(_before(start, house.rows)):
                self.rows = _with_walls_for_things(self.rows, row, cells)
        self.mark = house.start
        self.start = start
        # As many as in the house itself, since a program may have that number written into it.
        self.treasures = treasures or (house.treasures if house.treasures <= _MOST_TREASURES else 2)

    @cached_property
    def floor(self) -> dict[Position, str]:
        """The cells that can be used, nearest first. A check at the map's edge could crash."""
        rows = self.rows

        def is_usable(place: Position) -> bool:
            row, col = place
            if not (0 < row < len(rows) - 1 and 0 < col < len(rows[row]) - 1):
                return False
            return rows[row][col] == FLOOR and col < min(len(rows[row - 1]), len(rows[row + 1]))

        return dict(walks(self.start, is_usable))

    @cached_property
    def hall(self) -> "Site":
        """One large room, for when the house is cramped. Its first floor cell is the start."""
        top, left = self.start
        width = left + _HALL_SIDE
        first = WALL * left + FLOOR * _HALL_SIDE + WALL
        indent = max(1, left - 3)
        rest = WALL * indent + FLOOR * (width - indent) + WALL
        edge = WALL * (width + 1)
        above = [*[WALL] * (top - 1), edge] if top else []
        rows = (*above, first, *[rest] * (_HALL_SIDE // 2), edge)
        mark = self.mark if self.mark == self.start else None
        return Site(House(rows, mark), self.start, self.treasures)


class HouseBuilder:
    """Things are put only where the walk has not been, so its earlier steps stay as they were."""

    def __init__(self, site: Site, ways: str) -> None:
        self.site = site
        self.ways = ways
        self.here = site.start
        self.commands: list[str] = []
        self._rows: Rows = site.rows
        self._taken = {site.start, site.mark}
        self._shut: set[Position] = set()
        self._keys: set[int] = set()
        self._treasures = 0
        self._doors: list[tuple[Position, str]] = []  # where each is tried from, and which way

    def towards(self, cell: str, way: str, exactly: bool = False) -> "HouseBuilder":
        """Put `cell` in the nearest place that allows it, and step `way` towards it."""
        way = way if exactly or way in self.ways else self.ways[0]
        for stand, route in self._routes():
            target = plan.neighbour(stand, way)
            is_there = plan.cell_at(self._rows, target) == cell in (WALL, FLOOR)
            if cell == FLOOR:
                is_there = is_there and target in self.site.floor
            if is_there or (self._is_free(target) and target not in plan.trail(self.here, route)):
                self.give(*route)
                if not is_there:
                    self._put(target, cell)
                if cell in DOORS:
                    self._doors.append((stand, way))
                return self.give(way)
        raise NoRoomError

    def give(self, *commands: str) -> "HouseBuilder":
        for command in commands:
            self.commands.append(command)
            if command in STEPS:
                self._step(plan.neighbour(self.here, command))
        return self

    def repeat(self) -> "HouseBuilder":
        return self.give(self.commands[-1])

    def leave_and_return(self) -> "HouseBuilder":
        way = self.commands[-1]
        return self.give(OPPOSITE[way], way) if OPPOSITE[way] in self.ways else self

    def step_aside(self) -> "HouseBuilder":
        """A plain step, if there is one. It shows where the player is, and what they left."""
        last = self.commands[-1] if self.commands else ""
        for way in sorted(self.ways, key=lambda way: last in (way, OPPOSITE[way])):
            place = plan.neighbour(self.here, way)
            if place in self.site.floor and plan.cell_at(self._rows, place) == FLOOR:
                return self.give(way)
        return self

    def frame_door(self) -> "HouseBuilder":
        """Set the locked door just tried into a wall."""
        door = plan.neighbour(*self._doors[-1])
        for way in STEPS:
            if self._is_free(place := plan.neighbour(door, way)):
                self._put(place, WALL)
        return self

    def try_doors_again(self) -> "HouseBuilder":
        for stand, way in self._doors:
            route = next((route for place, route in self._routes() if place == stand), None)
            if route is not None:
                self.give(*route, way)
        return self

    def scatter_walls(self, chance: Chance) -> "HouseBuilder":
        """Beside the walk, so that the open directions differ from step to step."""
        beside = {plan.neighbour(place, way) for place in self._taken if place for way in STEPS}
        for place in sorted(beside):
            if self._is_free(place) and chance.below(3):
                self._put(place, WALL)
        return self

    def done(self) -> Scenario:
        """The treasures that the walk does not meet lie as far away as they can."""
        spare = filter(self._is_free, reversed(self.site.floor))
        while self._treasures < self.site.treasures:
            if (place := next(spare, None)) is None:
                raise NoRoomError
            self._put(place, TREASURE)
        house = House(self._rows, self.site.mark)
        return Scenario(house, self.site.start, tuple(self.commands), self.ways)

    def _step(self, target: Position) -> None:
        cell = plan.cell_at(self._rows, target)
        if cell == WALL or target in self._shut:
            return
        self.here = target
        self._taken.add(target)
        if cell in KEYS:
            self._keys.add(int(cell))
            self._shut = {place for place in self._shut if self._is_shut(place)}

    def _is_shut(self, place: Position) -> bool:
        cell = plan.cell_at(self._rows, place)
        return cell == WALL or (cell in DOORS and plan.key_number(cell) not in self._keys)

    def _is_free(self, place: Position) -> bool:
        return place in self.site.floor and place not in self._taken

    def _put(self, place: Position, cell: str) -> None:
        self._rows = plan.put(self._rows, place, cell)
        self._taken.add(place)
        self._treasures += cell == TREASURE
        if self._is_shut(place):
            self._shut.add(place)

    def _routes(self) -> Iterator[tuple[Position, str]]:
        floor, shut = self.site.floor, self._shut
        return walks(self.here, lambda place: place in floor and place not in shut, self.ways)


def walks(
    start: Position, is_open: Callable[[Position], bool], ways: str = "nesw"
) -> Iterator[tuple[Position, str]]:
    """Each place that can be reached and a shortest route to it, nearest first."""
    steps = [(way, *STEPS[way]) for way in ways]
    seen, waiting = {start}, [(start, "")]
    for (row, col), route in waiting:
        yield (row, col), route
        for way, down, right in steps:
            if (place := (row + down, col + right)) not in seen and is_open(place):
                seen.add(place)
                waiting.append((place, route + way))


def _before(start: Position, rows: Rows) -> Rows:
    """What is read before `start`, with a wall in its place."""
    row, col = start
    return (*rows[:row], *(line[:col] + WALL for line in rows[row : row + 1]))


def _with_walls_for_things(rows: Rows, row: int, cells: str) -> Rows:
    for col, cell in enumerate(cells):
        if cell not in (FLOOR, WALL):
            rows = plan.put(rows, (row, col), WALL)
    return rows


def is_indoors(house: House, place: Position) -> bool:
    """Whether this is floor that leads to a treasure, or else has walls all round."""
    rows = house.rows
    if plan.cell_at(rows, place) != FLOOR:
        return False
    is_enclosed = True
    for (row, col), _ in walks(place, lambda p: plan.cell_at(rows, p) != WALL):
        if rows[row][col] == TREASURE:
            return True
        is_enclosed &= 0 < row < len(rows) - 1 and 0 < col < len(rows[row]) - 1
    return is_enclosed
