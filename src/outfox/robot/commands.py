"""The commands that a learner's program calls, and the game that they act on."""

import operator
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import Any, NoReturn

from outfox import limits
from outfox.errors import MisuseError, TooEarlyError
from outfox.robot import rules
from outfox.robot.rules import (
    BACKWARDS,
    BOULDER,
    BOULDER_AHEAD,
    DESTROY,
    FLAG,
    FORWARD,
    GRAB,
    LIGHT_SENSOR,
    TURN_LEFT,
    TURN_RIGHT,
    ULTRASONIC,
    WALL,
    Action,
    Ending,
    Game,
)
from outfox.wording import shortened

STEP_COUNTS = "steps"  # forbidding this holds every drive to one tile

_BLOCKING = BOULDER + WALL
_WON, _NO_FLAG = Ending.WON, Ending.NO_FLAG  # an enum's members are slow to look up
_ONE_STEP = 1  # `is` tells this from True, which equals it
_MOST_STEPS = 1_000 * limits.CORRIDOR_TILES  # any more end at the same wall or boulder


class LevelOver(BaseException):
    """Unwinds the program once its level has ended. `except Exception` lets it through."""


def _no_level(action: Action) -> NoReturn:
    sys.excepthook = _explain_without_traceback
    raise TooEarlyError(
        f"{rules.COMMAND_NAMES[action[0]]}() was called while no level was being played. "
        "Commands belong inside a function such as def level_one():, moved in by four spaces. "
        "Don't call that function yourself: outfox calls it, or end your file with run(1)."
    )


def _level_over(action: Action) -> NoReturn:
    raise LevelOver


def _refusing(
    forbidden: Collection[str], on_action: Callable[[Action], object]
) -> Callable[[Action], object]:
    def checked(action: Action) -> object:
        name = rules.COMMAND_NAMES[action[0]]
        if name in forbidden:
            raise MisuseError(f"{name}() is switched off in this lesson. Find a way without it.")
        if len(action) > 1 and STEP_COUNTS in forbidden:
            raise MisuseError(
                "In this lesson the robot drives one tile at a time. "
                f"Leave the brackets empty: {name}()"
            )
        return on_action(action)

    return checked


class ActiveGame:
    """The game that the commands act on. A learner's commands take no robot, so there is one.

    A proof gives 400,000 commands, and a new Game for each would take most of its time. So its
    fields are held here, and the commonest commands work on those directly.
    All else goes through `rules`, and a test holds the two equal.
    """

    __slots__ = (*Game._fields, "on_action", "on_end")

    def __init__(self) -> None:
        self.game = rules.new_game(rules.ROBOT)
        self.on_action: Callable[[Action], object] = _no_level
        self.on_end: Callable[[], object] = lambda: None

    @property
    def game(self) -> Game:
        return Game(
            self.tiles, self.position, self.moves, self.time, self.ending, self.heading, self.stride
        )

    @game.setter
    def game(self, game: Game) -> None:
        self.tiles, self.position, self.moves, self.time, self.ending, self.heading, self.stride = (
            game
        )

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Put everything back afterwards: a program may itself play another level."""
        before = self.game, self.on_action, self.on_end
        try:
            yield
        finally:
            self.game, self.on_action, self.on_end = before

    def call(
        self,
        program: Callable[[], object],
        on_action: Callable[[Action], object],
        forbidden: Collection[str] = (),
    ) -> None:
        """Let `program` drive. `on_action` hears each command just before it is done.

        `forbidden` holds commands' names, or STEP_COUNTS. To use one is an error in the program.
        """
        self.on_action = _refusing(forbidden, on_action) if forbidden else on_action
        try:
            program()
        except LevelOver:
            pass
        finally:
            self.on_action = _no_level

    def act(self, action: Action) -> None:
        self.on_action(action)
        self.game = rules.after(self.game, action)
        if self.ending:
            self.end(self.ending)

    def end(self, ending: Ending) -> NoReturn:
        self.ending, self.on_action = ending, _level_over
        self.on_end()
        raise LevelOver

    def stop(self) -> None:
        """From now on, a command only unwinds the program."""
        if self.on_action is not _no_level:
            self.on_action = _level_over


active_game = ActiveGame()
_usual_excepthook = sys.excepthook


def move_forward(steps: int = 1) -> None:
    """Drive the way the robot faces. Stops before a boulder, and crashes into a wall."""
    place = active_game.position + active_game.heading
    ahead = active_game.tiles[place]
    if steps is _ONE_STEP and active_game.moves < active_game.time and ahead != WALL:
        active_game.on_action(FORWARD)
        active_game.moves += 1
        if ahead != BOULDER:
            active_game.position = place
    else:
        _drive(FORWARD, steps)


def move_backwards(steps: int = 1) -> None:
    """Reverse, without turning. Stops before a boulder, and crashes into a wall."""
    place = active_game.position - active_game.heading
    behind = active_game.tiles[place]
    if steps is _ONE_STEP and active_game.moves < active_game.time and behind not in _BLOCKING:
        active_game.on_action(BACKWARDS)
        active_game.moves += 1
        active_game.position = place
    else:
        _drive(BACKWARDS, steps)


def turn_left() -> None:
    """Make a quarter turn to the robot's own left, on the spot. Uses no move."""
    active_game.on_action(TURN_LEFT)
    active_game.heading = rules.turned(active_game.heading, active_game.stride, -1)


def turn_right() -> None:
    """Make a quarter turn to the robot's own right, on the spot. Uses no move."""
    active_game.on_action(TURN_RIGHT)
    active_game.heading = rules.turned(active_game.heading, active_game.stride, 1)


def destroy_boulder() -> None:
    """Remove the boulder on the next tile forward, if there is one. Uses one move."""
    if active_game.moves < active_game.time:
        active_game.on_action(DESTROY)
        active_game.moves += 1
        place = active_game.position + active_game.heading
        active_game.tiles = rules.cleared(active_game.tiles, place)
    else:
        active_game.act(DESTROY)


def ultrasonic() -> int:
    """The number of free tiles ahead, up to the first boulder or wall. 0 when blocked."""
    active_game.on_action(ULTRASONIC)
    if active_game.tiles[active_game.position + active_game.heading] in _BLOCKING:
        return 0
    return rules.free_ahead(active_game.tiles, active_game.position, active_game.heading)


def boulder_ahead() -> bool:
    """True if the next tile ahead is a boulder."""
    active_game.on_action(BOULDER_AHEAD)
    return active_game.tiles[active_game.position + active_game.heading] == BOULDER


def light_sensor() -> bool:
    """True if the flag is under the robot."""
    active_game.on_action(LIGHT_SENSOR)
    return active_game.tiles[active_game.position] == FLAG


def grab_flag() -> None:
    """Win if the flag is under the robot, and lose if it is not. The level ends either way."""
    active_game.on_action(GRAB)
    active_game.end(_WON if active_game.tiles[active_game.position] == FLAG else _NO_FLAG)


moveForward = move_forward
moveBackwards = move_backwards
destroyBoulder = destroyBolder = destroy_bolder = destroy_boulder
turnLeft = turn_left
turnRight = turn_right
boulderAhead = boulder_ahead
lightSensor = light_sensor
grabFlag = grab_flag


def _drive(command: str, steps: int) -> None:
    if type(steps) is not int or not 0 <= steps <= _MOST_STEPS:
        steps = min(_whole_steps(command, steps), _MOST_STEPS)
    if steps == 0:  # move_forward(ultrasonic()) at a boulder, perhaps 100,000 times
        active_game.on_action(command + "0")
    else:
        active_game.act(command if steps == 1 else f"{command}{steps}")


def _whole_steps(command: str, steps: Any) -> int:
    if isinstance(steps, float) and steps.is_integer():
        steps = int(steps)
    if hasattr(steps, "__index__") and not isinstance(steps, bool) and steps >= 0:
        return operator.index(steps)
    name = rules.COMMAND_NAMES[command]
    raise MisuseError(
        f"{name} needs a whole number of steps, 0 or more, such as {name}(3). "
        + _what_is_wrong(command, steps)
    )


def _what_is_wrong(command: str, steps: object) -> str:
    if callable(steps):
        name = getattr(steps, "__name__", "that")
        return f"{name} is never run here, so it gives no number. Add the brackets: {name}()"
    shown = shortened(repr(steps), 30)
    if isinstance(steps, str) and steps.strip().isdecimal():
        return f"{shown} is text. Leave out the quotes, or turn text into a number with int()."
    if isinstance(steps, str):
        return f"{shown} is text, and not a number."
    if isinstance(steps, list | tuple | set | range):
        return (
            f"{shown} is a whole {type(steps).__name__}. Give one item of it: inside a for loop, "
            "that is the name just after the word for."
        )
    if isinstance(steps, float):
        return f"{shown} is a fraction, and the robot only stops on whole tiles. Divide with //."
    if isinstance(steps, int) and steps < 0:
        other = rules.COMMAND_NAMES[BACKWARDS if command == FORWARD else FORWARD]
        return f"{shown} is negative. To go the other way, use {other}({-steps})."
    return f"It was given {shown}."


def _explain_without_traceback(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Under plain Python nothing of ours catches a stray command, so this reports it."""
    if not isinstance(error, MisuseError) or trace is None:
        _usual_excepthook(kind, error, trace)
        return
    print(f"{trace.tb_frame.f_code.co_filename}, line {trace.tb_lineno}: {error}", file=sys.stderr)
