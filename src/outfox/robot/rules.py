"""What each command does to a robot in a corridor. Every function here is pure."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

ROBOT, EMPTY, BOULDER, FLAG, WALL = "ROBF#"
MOVES_PER_TILE = 4

# A command is its letter, and a drive of other than one step has the count after it: "f9".
Action = str
FORWARD, BACKWARDS, DESTROY, GRAB, ULTRASONIC, LIGHT_SENSOR = "fbdgul"
SENSORS = (ULTRASONIC, LIGHT_SENSOR)
COMMAND_NAMES = {
    FORWARD: "move_forward",
    BACKWARDS: "move_backwards",
    DESTROY: "destroy_boulder",
    GRAB: "grab_flag",
    ULTRASONIC: "ultrasonic",
    LIGHT_SENSOR: "light_sensor",
}
DIRECTIONS = {FORWARD: 1, BACKWARDS: -1}


class Ending(str, Enum):
    WON = "won"
    CRASHED = "crashed"
    NO_FLAG = "no_flag"
    OUT_OF_TIME = "out_of_time"
    STOPPED = "stopped"
    ERROR = "error"
    ENDLESS = "endless"
    NOT_ATTEMPTED = "not_attempted"

    def __str__(self) -> str:
        return self.value


# The endings that the robot's moves cannot show, because they happen to the program.
PROGRAM_ENDINGS = (Ending.STOPPED, Ending.ERROR, Ending.ENDLESS, Ending.NOT_ATTEMPTED)


class Game(NamedTuple):
    tiles: str  # ends with a WALL, which as tiles[-1] also stands to the left of tile 0
    position: int
    moves: int
    time: int
    ending: Ending | None


# A proof makes 200,000 games, and this makes one in half the time that Game(...) takes.
_new = tuple.__new__


def new_game(corridor: str, time: int | None = None) -> Game:
    time = MOVES_PER_TILE * len(corridor) if time is None else time
    return _new(Game, (corridor.replace(ROBOT, EMPTY) + WALL, corridor.index(ROBOT), 0, time, None))


def step(game: Game, direction: int) -> Game:
    tiles, position, moves, time, _ = game
    if moves == time:
        return Game(tiles, position, moves, time, Ending.OUT_OF_TIME)
    ahead = tiles[position + direction]
    if ahead == WALL:
        return Game(tiles, position, moves + 1, time, Ending.CRASHED)
    if ahead != BOULDER:
        position += direction
    return _new(Game, (tiles, position, moves + 1, time, None))


def drive(game: Game, steps: int, direction: int) -> Game:
    """Stopping short of a boulder is free. Only a first step that pushes at one uses a move."""
    for _ in range(steps):
        game = step(game, direction)
        if game.ending or game.tiles[game.position + direction] == BOULDER:
            break
    return game


def destroy(game: Game) -> Game:
    tiles, position, moves, time, _ = game
    if moves == time:
        return Game(tiles, position, moves, time, Ending.OUT_OF_TIME)
    return _new(Game, (cleared(tiles, position + 1), position, moves + 1, time, None))


def cleared(tiles: str, place: int) -> str:
    return tiles[:place] + EMPTY + tiles[place + 1 :] if tiles[place] == BOULDER else tiles


def grab(game: Game) -> Game:
    return _new(Game, (*game[:-1], Ending.WON if on_flag(game) else Ending.NO_FLAG))


def on_flag(game: Game) -> bool:
    return game.tiles[game.position] == FLAG


def free_ahead(tiles: str, position: int) -> int:
    boulder = tiles.find(BOULDER, position)
    return (boulder if boulder >= 0 else len(tiles) - 1) - position - 1


def steps_of(action: Action) -> int:
    return int(action[1:] or 1)


def is_free(action: Action) -> bool:
    """Whether an action leaves every game as it was."""
    return action in SENSORS or action[1:] == "0"


def is_action(text: str) -> bool:
    count = text[1:]
    is_drive = text[:1] in DIRECTIONS and count.isascii() and count.isdigit() and len(count) < 10
    return is_drive or text in COMMAND_NAMES


def after(game: Game, action: Action) -> Game:
    """The game after one command. A sensor changes nothing, and the first ending stands."""
    if game.ending or action in SENSORS:
        return game
    if action in DIRECTIONS:
        return step(game, DIRECTIONS[action])
    if action == DESTROY:
        return destroy(game)
    return grab(game) if action == GRAB else drive(game, steps_of(action), DIRECTIONS[action[0]])


def reading(game: Game, action: Action) -> int | None:
    """What a command tells the program. Only the sensors tell it anything."""
    if action == ULTRASONIC:
        return free_ahead(game.tiles, game.position)
    return on_flag(game) if action == LIGHT_SENSOR else None


def replay(game: Game, actions: Iterable[Action]) -> Game:
    for action in actions:
        game = after(game, action)
    return game


def final_ending(game: Game, reported: Ending) -> Ending:
    """How a run ended. A program's own report counts only where the moves cannot tell."""
    return game.ending or (reported if reported in PROGRAM_ENDINGS else Ending.STOPPED)


def fewest_moves(corridor: str) -> int | None:
    """One move a tile and one a boulder. None if a boulder is in the way behind the robot."""
    start, flag = corridor.index(ROBOT), corridor.index(FLAG)
    boulders = corridor.count(BOULDER, min(start, flag), max(start, flag))
    return None if flag < start and boulders else abs(flag - start) + boulders
