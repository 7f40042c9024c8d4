"""The six commands that a learner's program calls, and the ride that they act on."""

import operator
import sys
from collections.abc import Callable
from types import TracebackType
from typing import Any, NoReturn

from outfox import limits
from outfox.errors import MisuseError
from outfox.robot import rules
from outfox.robot.rules import BACKWARDS, DESTROY, FORWARD, GRAB, LIGHT_SENSOR, ULTRASONIC, Action
from outfox.wording import shortened

_MOST_STEPS = 1_000 * limits.CORRIDOR_TILES  # any more end at the same wall or boulder


class LevelOver(BaseException):
    """Unwinds the program once its level has ended. `except Exception` lets it through."""


class Ride:
    """One game in progress. Inside `with ride:` the commands act on it.

    `watch` hears each action just before it is done, and `on_end` that the level has ended.
    """

    __slots__ = ("_outer", "actions", "game", "on_end", "watch")

    def __init__(
        self,
        game: rules.Game,
        watch: Callable[[Action], None] | None = None,
        on_end: Callable[[], None] | None = None,
    ) -> None:
        self.game = game
        self.actions: list[Action] = []
        self.watch = watch
        self.on_end = on_end

    def __enter__(self) -> "Ride":
        global _ride
        self._outer, _ride = _ride, self
        return self

    def __exit__(self, *error: object) -> None:
        global _ride
        _ride = self._outer

    def begin(self, action: Action) -> rules.Game:
        if self.game.ending:
            raise LevelOver
        if self.watch:
            self.watch(action)
        self.actions.append(action)
        return self.game

    def finish(self, game: rules.Game) -> None:
        self.game = game
        if game.ending:
            if self.on_end:
                self.on_end()
            raise LevelOver


class _NoRide:
    def begin(self, action: Action) -> NoReturn:
        sys.excepthook = _explain_without_traceback
        raise MisuseError(
            f"{rules.COMMAND_NAMES[action[0]]}() was called while no level was being played. "
            "Commands belong inside a function such as def level_one():, moved in by four spaces. "
            "Don't call that function yourself: outfox calls it, or end your file with run(1)."
        )

    def finish(self, game: rules.Game) -> None:
        """Never reached, because `begin` raises."""


_ride: Ride | _NoRide = _NoRide()
_usual_excepthook = sys.excepthook


def move_forward(steps: int = 1) -> None:
    """Drive to the right, tile by tile. Stops before a boulder, and crashes into a wall."""
    _drive(FORWARD, steps, 1)


def move_backwards(steps: int = 1) -> None:
    """Drive to the left, tile by tile. Stops before a boulder, and crashes into a wall."""
    _drive(BACKWARDS, steps, -1)


def destroy_boulder() -> None:
    """Remove the boulder on the next tile forward, if there is one. Uses one move."""
    _ride.finish(rules.destroy(_ride.begin(DESTROY)))


def ultrasonic() -> int:
    """The number of free tiles ahead, up to the first boulder or the wall. 0 when blocked."""
    return rules.free_ahead(_ride.begin(ULTRASONIC))


def light_sensor() -> bool:
    """True if the flag is under the robot."""
    return rules.on_flag(_ride.begin(LIGHT_SENSOR))


def grab_flag() -> None:
    """Win if the flag is under the robot, and lose if it is not. The level ends either way."""
    _ride.finish(rules.grab(_ride.begin(GRAB)))


moveForward = move_forward
moveBackwards = move_backwards
destroyBoulder = destroyBolder = destroy_bolder = destroy_boulder
lightSensor = light_sensor
grabFlag = grab_flag


def _drive(command: str, steps: int, direction: int) -> None:
    if type(steps) is not int or not 0 <= steps <= _MOST_STEPS:
        steps = min(_whole_steps(command, steps), _MOST_STEPS)
    game = _ride.begin(command if steps == 1 else f"{command}{steps}")
    _ride.finish(rules.drive(game, steps, direction))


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
    if isinstance(steps, str):
        return f"{shown} is text. Leave out the quotes, or turn text into a number with int()."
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
