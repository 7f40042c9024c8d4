"""The questions put to each of the student's functions, smallest first, and their answers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import cycle, islice
from typing import Any, NamedTuple, cast

from outfox.chance import Chance
from outfox.exercises.calls import values
from outfox.exercises.calls.outcome import Outcome
from outfox.house.plan import (
    DOORS,
    FLOOR,
    KEYS,
    STEPS,
    TREASURE,
    WALL,
    Position,
    cell_at,
    key_number,
    neighbour,
    put,
)

Rows = tuple[str, ...]

WAY_OF_CHECK = {"check_north": "n", "check_east": "e", "check_south": "s", "check_west": "w"}
PART_ONE = (*WAY_OF_CHECK, "get_treasure")
PART_TWO = ("is_door", "get_key", "can_unlock")
GIVEN = ("build_house", "print_house")
FUNCTIONS = (*GIVEN, *PART_ONE, *PART_TWO, "main")

_PLAIN_CELLS = FLOOR + WALL + TREASURE
_CELLS = _PLAIN_CELLS + KEYS + DOORS
_NO_KEYS = (False,) * len(KEYS)


class Case(NamedTuple):
    rows: Rows
    place: Position
    unlocked: tuple[bool, ...] | None = None

    @property
    def cell(self) -> str:
        return self.rows[self.place[0]][self.place[1]]

    def arguments(self) -> list[object]:
        house = [list(f"{row}\n") for row in self.rows]
        return [house, list(self.unlocked), *self.place] if self.unlocked else [house, *self.place]


class Effect(NamedTuple):
    """What a call returns, and leaves behind."""

    answer: bool
    rows: Rows
    unlocked: tuple[bool, ...] | None


@cache
def cases(function: str, with_doors: bool) -> list[Case]:
    cells = _CELLS if with_doors else _PLAIN_CELLS
    if function in WAY_OF_CHECK:
        return [*_crossings(cells, WAY_OF_CHECK[function]), *_generated(cells)]
    plain = [*map(_closet, cells), *_generated(cells)]
    if function == "get_key":
        again = [case._replace(unlocked=_holding("13")) for case in plain]
        return [*(_closet(cell)._replace(unlocked=_NO_KEYS) for cell in cells), *again]
    if function == "can_unlock":
        rings = [_NO_KEYS, *map(_holding, KEYS), *(_holding(KEYS.replace(k, "")) for k in KEYS)]
        doors = [case for case in plain if case.cell in DOORS]
        return [case._replace(unlocked=r) for case in doors for r in [*rings, _holding(KEYS)]]
    return [_closet(FLOOR), *_generated(cells)[::8]] if function == "print_house" else plain


def effect(name: str, case: Case, looks_ahead: bool = False) -> Effect:
    """What the handout asks of this call."""
    cell, rows, unlocked = case.cell, case.rows, case.unlocked
    if name in WAY_OF_CHECK:
        place = neighbour(case.place, WAY_OF_CHECK[name]) if looks_ahead else case.place
        return Effect(cell_at(rows, place) != WALL, rows, None)
    if name == "get_treasure" and cell == TREASURE:
        return Effect(True, put(rows, case.place, FLOOR), None)
    if name == "get_key" and cell in KEYS and unlocked:
        found = tuple(held or key == cell for key, held in zip(KEYS, unlocked, strict=True))
        return Effect(True, put(rows, case.place, FLOOR), found)
    if name == "can_unlock" and unlocked:
        return Effect(cell in DOORS and unlocked[key_number(cell)], rows, unlocked)
    return Effect(name == "is_door" and cell in DOORS, rows, unlocked)


def effect_of(case: Case, outcome: Outcome) -> Effect:
    """What a student's call did. Any value that `if` takes for True will do."""
    answer = bool(outcome.kind) or _is_true(outcome.value)
    if not outcome.after:
        return Effect(answer, case.rows, case.unlocked)
    house, keys, *_ = cast(list[Any], values.arguments_in(outcome.after) or [[], []])
    rows = tuple(_as_row(row) for row in house[:10])
    return Effect(answer, rows, tuple(map(bool, keys[:10])) if case.unlocked else None)


def mistakes(
    name: str, calls: Iterable[tuple[Case, Effect]], looks_ahead: bool
) -> list[tuple[Case, Effect]]:
    if looks_ahead and name in WAY_OF_CHECK:  # nobody looks out from inside a wall
        calls = [(case, done) for case, done in calls if case.cell != WALL]
    return [(case, done) for case, done in calls if done != effect(name, case, looks_ahead)]


def checks_look_ahead(calls: Mapping[str, Sequence[tuple[Case, Effect]]]) -> bool:
    """The four checks may ask about the cell itself or about its neighbour, if they all agree.

    This is the reading under which more of them are right, else the one they are much nearer.
    """
    here = [len(mistakes(name, each, False)) for name, each in calls.items()]
    ahead = [len(mistakes(name, each, True)) for name, each in calls.items()]
    right_ahead, right_here = ahead.count(0), here.count(0)
    if right_ahead != right_here:
        return right_ahead > right_here
    # The starter asks about the cell itself, so the other reading must halve the wrong answers.
    return 2 * sum(ahead) < sum(here)


def sample_house() -> Rows:
    return _generated(_PLAIN_CELLS)[0].rows


@lru_cache(maxsize=16)
def _is_true(value: str) -> bool:
    return bool(values.parsed(value))


def _as_row(row: object) -> str:
    cells = row if isinstance(row, Iterable) else [row]
    return "".join(map(str, cells))[:40].removesuffix("\n")


def _holding(keys: str) -> tuple[bool, ...]:
    return tuple(key in keys for key in KEYS)


def _closet(cell: str) -> Case:
    """The row and the column differ, so that mixing them up shows."""
    return Case(("*****", f"* {cell} *", "*****"), (1, 2))


def _crossings(cells: str, way: str) -> list[Case]:
    """Each kind of cell in the middle of a crossing and on its arm, and a wall on every arm."""
    middle, open_rows = (2, 3), ("*******", "*** ***", "**   **", "*** ***", "*******")
    changes = [(place, cell) for cell in cells for place in (middle, neighbour(middle, way))]
    changes += [(neighbour(middle, other), WALL) for other in STEPS]
    return [Case(put(open_rows, place, cell), middle) for place, cell in changes]


@cache
def _generated(cells: str) -> list[Case]:
    """Every inner cell of a house that has every character at least twice."""
    width, height = 9, 3
    mixed = "".join(Chance(1).shuffled(islice(cycle(cells), width * height)))
    inner = [f"*{mixed[start : start + width]}*" for start in range(0, len(mixed), width)]
    rows = (WALL * (width + 2), *inner, WALL * (width + 2))
    return [Case(rows, (row + 1, col + 1)) for row in range(height) for col in range(width)]
