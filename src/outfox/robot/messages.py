"""Says how a run ended, without giving away a tile of a hidden map."""

from collections import Counter
from collections.abc import Iterable, Iterator

from outfox.robot import rules
from outfox.robot.levels import Level
from outfox.robot.rules import BOULDER, FLAG, Action, Ending, Game
from outfox.robot.visibility import KnownMap, known_map_after, place_ahead, shown_time
from outfox.wording import count, listing

LABELS = {
    Ending.WON: "won",
    Ending.CRASHED: "crashed",
    Ending.NO_FLAG: "grabbed at nothing",
    Ending.OUT_OF_TIME: "out of time",
    Ending.STOPPED: "stopped early",
    Ending.ERROR: "error",
    Ending.ENDLESS: "endless",
    Ending.NOT_ATTEMPTED: "not attempted",
}
_CRASHES = {
    rules.FORWARD: "The robot drove into a wall while facing {}.",
    rules.BACKWARDS: "The robot backed into a wall while facing {}.",
}
_MANY_VISITS = 2


def describe(level: Level, game: Game, actions: Iterable[Action]) -> str:
    """For a game that the rules ended, or that its program left unfinished."""
    if game.ending is Ending.WON:
        return f"The robot grabbed the flag after {count(game.moves, 'move')}."
    actions = list(actions)
    in_maze = not rules.is_corridor(level.map) or game.facing != "right"
    if game.ending is Ending.CRASHED:
        what = (
            _CRASHES[actions[-1][0]].format(game.facing)
            if in_maze
            else "The robot drove into the wall."
        )
    elif game.ending is Ending.NO_FLAG:
        what = "The robot grabbed at nothing: the flag is not under it."
    elif game.ending is Ending.OUT_OF_TIME and shown_time(level) is None:
        what = "The robot ran out of time: it has used all the moves that this level allows."
    elif game.ending is Ending.OUT_OF_TIME:
        what = f"The robot ran out of time: this level allows {count(game.time, 'move')}."
    else:
        what = "Your function ended without grabbing the flag."
    if rules.on_flag(game) and game.ending and actions[-1][0] in rules.DIRECTIONS:
        before = rules.replay(rules.new_game(level.map, level.time), actions[:-1])
        if not rules.on_flag(before):
            tiles = count(abs((game.position - before.position) // game.heading), "tile")
            return f"{what} The number is too big: the robot was on the flag after {tiles}."
    if rules.on_flag(game):
        return f"{what} It reached the flag, so the next command should have been grab_flag()."
    known_map = known_map_after(level, actions)
    advice = _in_a_maze(known_map, actions) if in_maze else [_in_a_corridor(known_map)]
    return " ".join([what, *advice])


def _in_a_corridor(known_map: KnownMap) -> str:
    game = known_map.game
    flag = game.tiles.index(FLAG)
    flag_is_known = known_map.tile((flag, 0)) == FLAG
    if known_map.tile(place_ahead(game)) == BOULDER and (flag > game.position or not flag_is_known):
        if destroyed := known_map.level.map.count(BOULDER) - game.tiles.count(BOULDER):
            return f"It destroyed {count(destroyed, 'boulder')}, but another is in its way."
        return "A boulder is in its way. destroy_boulder() clears the tile in front of the robot."
    if flag_is_known:
        side = "ahead of" if flag > game.position else "behind"
        return f"The flag is {count(abs(flag - game.position), 'tile')} {side} it."
    return "This map is hidden: light_sensor() finds the flag, and ultrasonic() finds boulders."


def _in_a_maze(known_map: KnownMap, actions: list[Action]) -> Iterator[str]:
    game = known_map.game
    visits = _visits(known_map.level, actions)
    ahead = known_map.tile(place_ahead(game))
    if ahead == BOULDER and game.ending is not Ending.CRASHED:
        yield "A boulder is in front of it, which destroy_boulder() would clear."
    elif game.ending is Ending.OUT_OF_TIME and visits[game.position] > _MANY_VISITS:
        yield "It kept coming back to the same tiles."
    row, column = divmod(game.tiles.index(FLAG), game.stride)
    if visits[game.tiles.index(FLAG)]:
        yield "It was on the flag earlier, and drove on."
    if known_map.tile((column, row)) == FLAG:
        yield _way_to_flag(column - game.place[0], row - game.place[1])
    else:
        yield "This map is hidden: light_sensor() finds the flag, and ultrasonic() finds the way."


def _visits(level: Level, actions: list[Action]) -> Counter[int]:
    """How often the robot drove onto each position."""
    visits: Counter[int] = Counter()
    game = rules.new_game(level.map, level.time)
    for action in actions:
        start, game = game.position, rules.after(game, action)
        if game.position != start:
            offset = rules.DIRECTIONS[action[0]] * game.heading
            visits.update(range(game.position, start, -offset))
    return visits


def _way_to_flag(across: int, down: int) -> str:
    parts = [
        f"{count(abs(distance), 'tile')} {side}"
        for distance, side in [
            (across, "to the right" if across > 0 else "to the left"),
            (down, "down" if down > 0 else "up"),
        ]
        if distance
    ]
    return f"On the map, the flag is {listing(parts)}."
