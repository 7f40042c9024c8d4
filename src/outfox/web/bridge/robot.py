"""The robot maze. A level is a built-in one's number, a level file's line, or a drawing."""

from outfox.errors import InputError
from outfox.robot import level_file, levels, rules
from outfox.robot.proof.challenge import ALL_CORRIDORS, Challenge
from outfox.robot.proof.worlds import mazes_of
from outfox.robot.rules import Ending
from outfox.robot.runs import Run
from outfox.runner.program import Program
from outfox.runner.robot.simulator import Simulator
from outfox.web.bridge import Json, Report, robot_runs
from outfox.web.bridge.seeds import read_seed
from outfox.wording import count

Level = int | str | Json

_MOST_MOVES = 999_999_999  # what a level file's line can hold


def show(level: Level, seed: str = "") -> Json:
    """A level before any program has run on it, and its `line` for a link."""
    number = read_seed(seed)
    chosen = _level(level, number)
    line = None if isinstance(level, int) else level_file.as_line(chosen)
    return {"seed": str(number), "line": line, "frame": robot_runs.first_frame(chosen)}


def run(source: str, level: Level, seed: str = "", number: int | None = None) -> Json:
    """A teacher's level comes with the `number` that names its function."""
    chance = read_seed(seed)
    chosen = _level(level, chance)
    with Simulator(_program(source), every_line=True) as simulator:
        result = simulator.run(chosen, level if isinstance(level, int) else number, chance)
    return _run_fields(result, simulator.program)


def run_all(source: str, levels: list[Json], report: Report) -> Json:
    """Which of these levels are won, and the run of the first one that was tried and lost."""
    runs = []
    with Simulator(_program(source), every_line=True) as simulator:
        for done, each in enumerate(levels, 1):
            runs.append(simulator.run(_level(each["level"], 0), each["number"], read_seed("")))
            report(done / len(levels))
    lost = [result for result in runs if result.ending is not Ending.WON]
    first = min(lost, key=lambda result: result.ending is Ending.NOT_ATTEMPTED, default=None)
    return {
        "won": [result.number for result in runs if result.ending is Ending.WON],
        "lost": first and {"number": first.number, **_run_fields(first, simulator.program)},
    }


def prove(source: str, report: Report, size: list[int] | None = None) -> Json:
    """On every corridor, or on the mazes of a size: its columns and rows."""
    challenge = Challenge(mazes_of(*size)) if size else ALL_CORRIDORS
    with Simulator(_program(source), every_line=True) as simulator:
        proof = simulator.prove(challenge, robot_runs.progress_to(report))
    lost = proof.smallest
    return {
        "proved": proof.proved,
        "summary": proof.summary,
        "smallest": lost and {"level": lost.level.map, **_run_fields(lost, simulator.program)},
    }


def _program(source: str) -> Program:
    return robot_runs.program_of("robot.py", source)


def _level(level: Level, seed: int) -> levels.Level:
    if isinstance(level, int):
        return levels.generate(level, seed)
    return level_file.parse(level) if isinstance(level, str) else _drawn(**level)


def _drawn(map: str, time: str, hidden: bool) -> levels.Level:
    """The maze editor's level. `time` is what was typed under Moves."""
    level = levels.Level(map, map_allowed=not hidden)
    if not (typed := time.strip()):
        return level
    if not typed.isdecimal() or len(typed) > len(str(_MOST_MOVES)):
        raise InputError(
            f"Moves must be a whole number, up to {_MOST_MOVES:,}. "
            f"Leave it empty for the usual {level.time}."
        )
    if (needed := rules.fewest_moves(level.map) or 0) > int(typed):
        raise InputError(
            f"This level cannot be won in {count(int(typed), 'move')}: it needs {needed}."
        )
    return levels.Level(map, int(typed), level.map_allowed)


def _run_fields(result: Run, program: Program) -> Json:
    """`missing` is the def line that the advice speaks of, if the program lacks it."""
    name = (levels.own_function_names(result.number) or levels.ANY_LEVEL)[0]
    is_missing = result.ending is Ending.NOT_ATTEMPTED and name not in program.outline.top_level
    return robot_runs.run_fields(result, program) | {
        "seed": str(result.seed),
        "missing": f"def {name}():" if is_missing else None,
    }
