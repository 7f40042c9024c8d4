"""The houses on which a game is marked: the classic, a teacher's, or the student's own."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.house import mapfile, plan
from outfox.house.plan import DOORS, FLOOR, KEYS, WALL, House
from outfox.runner.program import Program

_NO_DOORS = str.maketrans(dict.fromkeys(KEYS + DOORS, FLOOR))
_MOST_OWN_HOUSES = 3
_MOST_BYTES = 20_000  # the game prints the whole house at every turn


def with_own_house(exercise: Exercise, path: Path) -> Exercise:
    from outfox.house import messages
    from outfox.house.winnability import check_winnability

    house = mapfile.load(path)
    verdict = check_winnability(house)
    if verdict.reason:
        raise InputError(messages.cannot_be_won(verdict.reason), str(path))
    house = House(house.rows, verdict.start)
    if verdict.flood.edges:
        house = _walled_in(house)
    # The given print_house would leave an @ of the file on the map, so the starter has the start.
    own = {"house": list(house.rows), "start": list(house.start or ())}
    return replace(exercise, settings={**exercise.settings, **own})


def handed_out(exercise: Exercise) -> House:
    rows = exercise.settings.get("house") or mapfile.built_in("classic").rows
    return House(tuple(row if 2 in exercise.parts else row.translate(_NO_DOORS) for row in rows))


def to_play_in(exercise: Exercise, program: Program) -> tuple[list[House], list[str]]:
    """The houses to try, the student's own first, and the names of the student's files."""
    own = _own_houses(program)
    house = handed_out(exercise)
    if sum(map(len, house.rows)) > _MOST_BYTES:
        from outfox.exercises.house.layout import HouseBuilder, Site

        house = HouseBuilder(Site(house, tuple(exercise.settings["start"])).hall, "").done().house
    return list(dict.fromkeys([*own.values(), house])), list(own)


def _own_houses(program: Program) -> dict[str, House]:
    """Those that the program names come first."""
    if not program.folder:
        return {}
    found = {}
    for path in sorted(Path(program.folder).rglob("*")):
        with suppress(InputError, OSError):
            if path.suffix != ".py" and path.is_file() and path.stat().st_size <= _MOST_BYTES:
                found[path.relative_to(program.folder).as_posix()] = mapfile.load(path)
    names = sorted(found, key=lambda name: Path(name).name not in program.source)
    return {name: found[name] for name in names[:_MOST_OWN_HOUSES]}


def _walled_in(house: House) -> House:
    """In the rules, what lies beyond the map is wall. A beginner's game needs that wall drawn."""
    width = max(map(len, house.rows))
    edge = WALL * (width + 2)
    rows = (edge, *(f"{WALL}{row.ljust(width, WALL)}{WALL}" for row in house.rows), edge)
    start = house.start and plan.neighbour(plan.neighbour(house.start, "s"), "e")
    return House(rows, start)
