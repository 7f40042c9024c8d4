"""The short games that a student's main() is put through, in a group for each rule.

They keep the walls of the student's house and the floor where they start, and use only the ways in
which their game can move.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle

from outfox.chance import Chance
from outfox.exercises.house.layout import (
    EMPTY_LINE,
    NONSENSE,
    QUIT,
    HouseBuilder,
    NoRoomError,
    Scenario,
    Site,
)
from outfox.house.plan import DOORS, FLOOR, KEYS, STEPS, TREASURE, WALL

Script = Callable[[HouseBuilder], HouseBuilder]

PART_OF_GROUP = {
    **dict.fromkeys(["walking", "walls", "nonsense", "quitting", "treasure"], 1),
    **dict.fromkeys(["keys", "locked", "unlocked"], 2),
}
_EXTRA_TREASURES = 3
_STROLL = "eesseenwsswwnnesseeenwwnnees"


def scenarios(group: str, site: Site, ways: str) -> Iterator[Scenario]:
    for script in _scripts(group, ways):
        if scenario := laid_out(script, site, ways):
            yield scenario


def laid_out(script: Script, site: Site, ways: str) -> Scenario | None:
    with suppress(NoRoomError):
        return script(HouseBuilder(site, ways)).done()
    with suppress(NoRoomError):
        return script(HouseBuilder(site.hall, ways)).done()
    return None


def one_step(way: str, layout: HouseBuilder) -> HouseBuilder:
    return layout.towards(FLOOR, way, exactly=True)


def _scripts(group: str, ways: str) -> list[Script]:
    """Each key and door comes up, and each way. What can happen in the first turn does."""
    triples = list(zip(KEYS, DOORS, cycle("esnw")))
    scripts: dict[str, list[Script]] = {
        "walking": [_stroll] if ways else [],
        "walls": [partial(_bump, way) for way in ways],
        "nonsense": [
            lambda layout: layout.give(NONSENSE).step_aside(),
            lambda layout: layout.step_aside().give(NONSENSE, NONSENSE).step_aside(),
            lambda layout: layout.step_aside().give(EMPTY_LINE).step_aside(),
        ],
        "quitting": [
            lambda layout: layout.give(QUIT).step_aside(),
            lambda layout: layout.step_aside().give(QUIT).step_aside(),
        ],
        "treasure": [*(partial(_hunt, way) for way in ways), _long_hunt],
        "keys": [partial(_fetch, key, way) for key, _, way in triples],
        "locked": [partial(_locked_out, *triple) for triple in triples],
        "unlocked": [*(partial(_let_in, *triple) for triple in triples), _grand_tour],
    }
    return scripts[group] if ways or group in ("nonsense", "quitting") else []


def _stroll(layout: HouseBuilder) -> HouseBuilder:
    for way in _STROLL:
        layout.towards(FLOOR, way)
    return layout.scatter_walls(Chance(1))


def _bump(way: str, layout: HouseBuilder) -> HouseBuilder:
    return layout.towards(WALL, way).repeat().step_aside().towards(WALL, way).step_aside()


def _hunt(way: str, layout: HouseBuilder) -> HouseBuilder:
    for number in range(layout.site.treasures):
        if number == 1:
            layout.leave_and_return()
        layout.towards(TREASURE, way)
    return layout.step_aside()


def _long_hunt(layout: HouseBuilder) -> HouseBuilder:
    for _, way in zip(range(layout.site.treasures + _EXTRA_TREASURES), cycle("eeswsn")):
        layout.towards(TREASURE, way)
    return layout.step_aside().step_aside()


def _fetch(key: str, way: str, layout: HouseBuilder) -> HouseBuilder:
    return layout.towards(key, way).leave_and_return().step_aside()


def _locked_out(key: str, door: str, way: str, layout: HouseBuilder) -> HouseBuilder:
    """Try the door with no key, and again with every key but its own."""
    layout.towards(door, way)
    if int(key) % 2:
        layout.give(NONSENSE)
    else:
        layout.frame_door().repeat()
    layout.step_aside()
    for other, onward in zip(KEYS.replace(key, ""), cycle("seen")):
        try:
            layout.towards(other, onward)
        except NoRoomError:
            if len(layout.ways) == len(STEPS):  # otherwise the door may bar the only way on
                raise
    return layout.try_doors_again().step_aside()


def _let_in(key: str, door: str, way: str, layout: HouseBuilder) -> HouseBuilder:
    return layout.towards(key, "e").towards(door, way).leave_and_return().step_aside()


def _grand_tour(layout: HouseBuilder) -> HouseBuilder:
    """Keys and doors in a mixed order, a wall, nonsense, every door again, then the treasure."""
    for cell, way in zip("2570936148", cycle("ese")):
        layout.towards(cell, way)
    layout.towards(WALL, "n").give(NONSENSE).try_doors_again()
    for _ in range(layout.site.treasures):
        layout.towards(TREASURE, "e")
    return layout.step_aside()
