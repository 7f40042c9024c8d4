"""The robot maze. A level is a built-in one's number, or a line as in a level file."""

import time
from collections.abc import Iterator

from outfox import limits
from outfox.errors import InputError
from outfox.robot import level_file, levels, prover
from outfox.robot.frames import Frame, frames
from outfox.robot.messages import LABELS
from outfox.robot.rules import COMMAND_NAMES, ROBOT, ULTRASONIC, Ending
from outfox.robot.runs import Run
from outfox.robot.sight import sight_after
from outfox.runner import program
from outfox.runner.pilot import Pilot
from outfox.web.bridge import Json, Report
from outfox.web.bridge.seeds import read_seed

_REPORT_SECONDS = 0.1


def read(file: str) -> str:
    return program.load(file).source


def show(level: int | str, seed: str = "") -> Json:
    """A level before any program has run on it."""
    number = read_seed(seed)
    chosen = _level(level, number)
    [start] = _film(chosen, [Frame(sight_after(chosen))])
    return {"seed": str(number), "frame": start}


def run(source: str, level: int | str, seed: str = "") -> Json:
    number = read_seed(seed)
    chosen = _level(level, number)
    with _pilot(source) as pilot:
        result = pilot.run(chosen, level if isinstance(level, int) else None, number)
    return _story(result)


def run_all(source: str, report: Report) -> list[Json]:
    verdicts = []
    with _pilot(source) as pilot:
        for number in levels.NUMBERED_LEVELS:
            result = pilot.run(levels.generate(number), number, read_seed(""))
            verdicts.append({"level": number, **_verdict(result)})
            report(number / len(levels.NUMBERED_LEVELS))
    return verdicts


def prove(source: str, report: Report) -> Json:
    corridors, due = prover.corridor_count(prover.DEFAULT_TILES), 0.0

    def progress(checked: int) -> None:
        nonlocal due
        if (now := time.monotonic()) > due:
            report(checked / corridors)
            due = now + _REPORT_SECONDS

    with _pilot(source) as pilot:
        proof = pilot.prove(prover.DEFAULT_TILES, progress)
    lost = proof.smallest
    return {
        "proved": proof.tally.proved,
        "summary": proof.summary,
        "smallest": lost and {"level": lost.level.map, "seed": str(lost.seed), **_story(lost)},
    }


def _pilot(source: str) -> Pilot:
    if len(source.encode(errors="replace")) > limits.PROGRAM_BYTES:
        limit = limits.PROGRAM_BYTES // limits.MB
        raise InputError(f"This program is too large. The limit is {limit} MB.")
    return Pilot(program.Program("robot.py", source))


def _level(level: int | str, seed: int) -> levels.Level:
    return levels.generate(level, seed) if isinstance(level, int) else level_file.parse(level)


def _verdict(result: Run) -> Json:
    return {
        "ending": result.ending,
        "label": LABELS[result.ending],
        "won": result.ending is Ending.WON,
    }


def _story(result: Run) -> Json:
    return _verdict(result) | {
        "message": result.message,
        "notes": result.notes,
        "line": result.line,
        "frames": list(_film(result.level, frames(result))),
    }


def _film(level: levels.Level, film: list[Frame]) -> Iterator[Json]:
    """A frame has a `view` only if that has changed. Tiles are numbered from the robot's start."""
    start, known = level.map.index(ROBOT), None
    for frame in film:
        sight = frame.sight
        position = sight.game.position - start
        fields: Json = {
            "position": position,
            "line": frame.line,
            "caption": frame.caption,
            "output": frame.output,
            "movesLeft": frame.moves_left,
            "ultrasonic": frame.ultrasonic,
            "lightSensor": frame.light_sensor,
            "sonar": frame.caption.startswith(COMMAND_NAMES[ULTRASONIC]),
        }
        if known != (known := (sight.game.tiles, sight.seen, sight.sensed)):
            view = sight.view()
            first = position - view.robot
            fields["view"] = {"tiles": view.tiles, "first": first, "hidden": not level.map_allowed}
        yield fields
