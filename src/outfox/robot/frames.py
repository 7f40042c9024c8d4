"""A run as frames to show: one for each tile driven, each other command and each print."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from outfox.robot import rules
from outfox.robot.rules import Action, Ending
from outfox.robot.runs import Calls, Run, Step
from outfox.robot.visibility import KnownMap, known_map_after, shown_time, tiles_driven


class Variable(NamedTuple):
    name: str
    value: str
    changed: bool  # at this step


@dataclass(frozen=True)
class Frame:
    known_map: KnownMap
    line: int | None = None
    caption: str = "start"
    action: Action | None = None  # the command that this frame shows
    output: str = ""  # what this step printed
    ultrasonic: int | None = None  # what the program has read since the robot last changed anything
    light_sensor: bool | None = None
    boulder_ahead: bool | None = None
    midway: bool = False  # a longer drive is passing through
    variables: tuple[Variable, ...] = ()  # as they were when the command was given
    calls: Calls = ()
    code: str = ""  # as in `Step`

    @property
    def moves_left(self) -> int | None:
        time = shown_time(self.known_map.level)
        return None if time is None else time - self.known_map.game.moves


def frames_of(run: Run) -> list[Frame]:
    frames = [Frame(known_map_after(run.level))]
    values: dict[str, str | None] = {}
    last_values: dict[str, str] = {}  # a caller's variables come back into view, but are not new
    for step in run.steps:
        values = {n: v for n, v in (values | dict(step.variables)).items() if v is not None}
        variables = tuple(Variable(n, v, v != last_values.get(n)) for n, v in values.items() if v)
        last_values.update((name, value) for name, value, _ in variables)
        for frame in _step_frames(step, frames[-1]):
            frames.append(replace(frame, variables=variables, calls=step.calls, code=step.code))
    return frames


def _step_frames(step: Step, last: Frame) -> Iterator[Frame]:
    action = step.action
    if action is None:
        caption = "print" if step.output else "error"
        yield replace(last, line=step.line, caption=caption, action=None, output=step.output)
        return
    known_map = last.known_map.after(action)
    call = f"{rules.COMMAND_NAMES[action[0]]}({action[1:]})"
    passing = last.known_map
    for _ in range(tiles_driven(passing.game, known_map.game) - 1):
        passing = passing.after(action[0])
        yield Frame(passing, step.line, call, action, midway=True)
    unmoved = known_map.game.moves == last.known_map.game.moves and action not in rules.TURNS
    frame = replace(
        last if unmoved else Frame(known_map),
        known_map=known_map,
        line=step.line,
        caption=call + _effect(last.known_map, action, known_map),
        action=action,
        output="",
    )
    if action == rules.ULTRASONIC:
        frame = replace(frame, ultrasonic=rules.reading(known_map.game, action))
    elif action == rules.LIGHT_SENSOR:
        frame = replace(frame, light_sensor=rules.on_flag(known_map.game))
    elif action == rules.BOULDER_AHEAD:
        frame = replace(frame, boulder_ahead=bool(rules.reading(known_map.game, action)))
    yield frame


def _effect(before: KnownMap, action: Action, after: KnownMap) -> str:
    game = after.game
    if action in rules.SENSORS:
        return f" gives {rules.reading(game, action)}"
    if game.ending:
        return ": " + _LAST_WORDS[game.ending]
    if action in rules.TURNS:
        return f": facing {game.facing}"
    if action == rules.DESTROY:
        return ": boulder destroyed" if game.tiles != before.game.tiles else ": no boulder there"
    short = tiles_driven(before.game, game) < rules.steps_of(action)
    return ": stopped by a boulder" if short else ""


_LAST_WORDS = {
    Ending.WON: "got the flag!",
    Ending.CRASHED: "crashed into the wall",
    Ending.NO_FLAG: "no flag here",
    Ending.OUT_OF_TIME: "no moves left",
}
