"""A robot's run as the page draws it: frames, and remarks on the program's lines."""

import time
from collections.abc import Callable, Iterator

from outfox import limits
from outfox.robot.frames import Frame, frames_of
from outfox.robot.levels import Level
from outfox.robot.rules import ULTRASONIC, WALL, Ending
from outfox.robot.runs import Note, Run
from outfox.robot.visibility import known_map_after
from outfox.runner.program import Program
from outfox.web.bridge import Json, Report
from outfox.wording import shortened

_REPORT_SECONDS = 0.1
_WIDEST_CODE = 100


def program_of(name: str, source: str) -> Program:
    limits.check_size(len(source.encode(errors="replace")), limits.PROGRAM_BYTES, "a program")
    return Program(name, source)


def progress_to(report: Report) -> Callable[[int, int], None]:
    """Passes a proof's progress on, but no more often than the eye can follow."""
    due = 0.0

    def progress(checked: int, worlds: int) -> None:
        nonlocal due
        if (now := time.monotonic()) > due:
            report(checked / worlds)
            due = now + _REPORT_SECONDS

    return progress


def first_frame(level: Level) -> Json:
    return next(_frame_fields(level, [Frame(known_map_after(level))]))


def run_fields(run: Run, program: Program) -> Json:
    """The first of its `remarks` is about the line to mark."""
    notes = [Note(run.line_to_blame, run.advice), *run.notes]
    won = run.ending is Ending.WON
    if not (won or run.cause or run.ending in (Ending.ERROR, Ending.ENDLESS)):
        # A line that is surely wrong is a better place to start than where the robot ended.
        notes = [*run.notes, notes[0]]
    return {
        "ending": run.ending,
        "won": won,
        "remarks": [_remark(program, note) for note in notes],
        "line": run.line if won else notes[0].line,
        "frames": list(_frame_fields(run.level, frames_of(run))),
    }


def _remark(program: Program, note: Note) -> Json:
    code = shortened(program.text_of(note.line).strip(), _WIDEST_CODE)
    return {"line": note.line, "code": code, "advice": note.advice}


def _frame_fields(level: Level, frames: list[Frame]) -> Iterator[Json]:
    """A frame has `view` and `variables` only if they changed. Places count from the start."""
    start_column, start_row = frames[0].known_map.game.place
    drawn, variables = None, frames[0].variables
    for frame in frames:
        known_map = frame.known_map
        column, row = known_map.game.place
        fields: Json = {
            "position": column - start_column,
            "row": row - start_row,
            "facing": known_map.game.facing,
            "line": frame.line,
            "caption": frame.code or frame.caption,
            "minor": bool(frame.code),  # playing passes over it, as does a step of a whole turn
            "calls": frame.calls,
            "output": frame.output,
            # The usual time is so many moves a tile, so it would give away a hidden map's size.
            "movesLeft": frame.moves_left if level.map_allowed else None,
            "movesUsed": known_map.game.moves,
            "ultrasonic": frame.ultrasonic,
            "lightSensor": frame.light_sensor,
            "boulderAhead": frame.boulder_ahead,
            "sonar": frame.action == ULTRASONIC,
        }
        if variables != (variables := frame.variables):
            fields["variables"] = {name: value for name, value, _ in variables}
        if drawn != (drawn := (known_map.game.tiles, known_map.seen, known_map.sensed)):
            view = known_map.view()
            fields["view"] = {
                "rows": [tiles.replace(WALL, "#") for tiles in view.rows],
                "first": view.corner[0] - start_column,
                "top": view.corner[1] - start_row,
                "corridor": view.is_corridor,
                "hidden": not level.map_allowed,
            }
        yield fields
