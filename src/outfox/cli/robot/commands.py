"""`outfox robot`: run a program, and list the levels."""

from typing import TYPE_CHECKING

import click

from outfox import InputError, records
from outfox.chance import fresh_seed
from outfox.cli import options, terminal
from outfox.cli.robot.lessons import lessons_command, say_what_next
from outfox.cli.robot.prove import prove_command
from outfox.robot import levels
from outfox.robot.levels import Level, NumberedLevel
from outfox.robot.rules import Ending

if TYPE_CHECKING:
    from outfox.robot.lessons.lesson import Lesson
    from outfox.robot.runs import Run

_program = click.argument("path", metavar="PROGRAM")
_levels = click.option(
    "--levels", "levels_path", metavar="FILE", help="Use the levels in this file: 11, 12, ..."
)


@click.group("robot", commands=[lessons_command, prove_command])
def robot_command() -> None:
    """Write a program that drives a robot to a flag.

    \b
    Example:
      outfox new robot
      outfox robot run robot/robot.py --level 1
    """


@robot_command.command("run")
@_program
@click.option(
    "--level",
    type=int,
    metavar="N",
    help=f"Play just this level. {levels.RANDOM_LEVEL} is a random one.",
)
@_levels
@click.option("--map", "maze", metavar="MAP", help="Play a map such as ROOBOF or ROW/WOB/FOO.")
@click.option("--lesson", "lesson_id", metavar="ID", help="Play a world of this lesson.")
@click.option("--step", is_flag=True, help="Go through the run step by step, with your variables.")
@options.seed
@options.record
@options.plain
@options.as_json
@click.pass_context
def run_command(
    context: click.Context,
    path: str,
    level: int | None,
    levels_path: str | None,
    maze: str | None,
    lesson_id: str | None,
    step: bool,
    seed: int | None,
    record_path: str | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Run your program on the ten levels, or on one.

    \b
    Examples:
      outfox robot run robot.py
      outfox robot run robot.py --level 5
      outfox robot run robot.py --map RBBBF
      outfox robot run course.py --lesson stairs
      outfox robot run course.py --lesson any_maze --map ROW/WOB/FOO
    """
    from outfox.cli.robot.course_hint import suggested_a_lesson
    from outfox.cli.robot.report import Report
    from outfox.robot import runs
    from outfox.runner import program as programs
    from outfox.runner.process.parent import Child
    from outfox.runner.robot.referee import Referee

    seed = fresh_seed() if seed is None else seed
    if lesson_id is None:
        lesson, chosen = None, _chosen_levels(level, levels_path, maze, seed)
        program = programs.load(path)
        played = Referee(program, Child).play(chosen, seed)
    elif level is None and levels_path is None:
        from outfox.cli.robot.course_here import course_beside, lesson_in
        from outfox.runner.robot.lesson_program import for_lesson

        course = course_beside(path)
        lesson = lesson_in(course, lesson_id)
        world = lesson.example if maze is None else _world(lesson, maze)
        program, challenge = for_lesson(programs.load(path), lesson, course)
        played = [Referee(program, Child).play_world(challenge, world, seed)]
    else:
        raise click.UsageError("A lesson has its own worlds: leave out --level and --levels.")
    if record_path:
        records.save(record_path, "robot", runs.record_fields(program.name, program.source, played))
    just_one = any(choice is not None for choice in (level, maze, lesson))
    nothing_written = all(run.ending is Ending.NOT_ATTEMPTED for run in played)
    own_map = [] if maze is None else ["--map", maze]
    if as_json:
        terminal.say_json({"results": [_result_fields(run) for run in played], "seed": seed})
    elif lesson or not nothing_written or not suggested_a_lesson(program, "run", *own_map):
        report = Report(program, terminal.is_interactive() and not plain, levels_path, lesson)
        report.show(played, in_detail=just_one, stepping=step)
        if lesson and played[0].ending is Ending.WON and played[0].level.map in lesson.arguments:
            say_what_next(course, lesson, program.name, proved=False)
    passes = {Ending.WON} if just_one else {Ending.WON, Ending.NOT_ATTEMPTED}
    context.exit(0 if all(run.ending in passes for run in played) else 1)


def _typed_level(maze: str) -> Level:
    from outfox.robot import level_file

    try:
        return level_file.parse_typed(maze)
    except InputError as error:
        raise InputError(error.cause, "--map", column=error.column) from None


def _world(lesson: "Lesson", maze: str) -> Level:
    """One of the lesson's, or the learner's own if the function needs no arguments for it."""
    level = _typed_level(maze)
    is_own = level.map not in lesson.arguments and not lesson.has_arguments
    return level if is_own else lesson.world(level.map)


def _chosen_levels(
    number: int | None, levels_path: str | None, maze: str | None, seed: int
) -> list[NumberedLevel]:
    from outfox.robot import level_file

    if maze is not None:
        if number is not None or levels_path is not None:
            raise click.UsageError("--map is a level by itself: leave out --level and --levels.")
        return [(None, _typed_level(maze))]
    built_in = {n: levels.generate(n) for n in levels.NUMBERED_LEVELS}
    custom = {} if levels_path is None else level_file.load(levels_path)
    if number is None:
        return list((custom or built_in).items())
    known = {levels.RANDOM_LEVEL: levels.generate(levels.RANDOM_LEVEL, seed), **built_in, **custom}
    if number not in known:
        raise click.UsageError(
            f"There is no level {number}. The levels are 1 to {max(known)}, "
            f"and {levels.RANDOM_LEVEL} is a random one."
        )
    return [(number, known[number])]


def _result_fields(run: "Run") -> dict[str, object]:
    from outfox.robot.visibility import shown_time

    return {
        "level": run.number,
        "ending": run.ending,
        "moves": run.game.moves,
        "time": shown_time(run.level),
        "message": run.full_message,
        "line": run.line,
        "output": run.output,
    }


@robot_command.command("levels")
@_levels
def levels_command(levels_path: str | None) -> None:
    """Show the levels, and the commands that your robot understands.

    \b
    Example:
      outfox robot levels
    """
    from outfox.cli.robot.level_list import show_levels

    show_levels(_chosen_levels(None, levels_path, None, 0), built_in=levels_path is None)


def replay(record: records.Record, interactive: bool) -> None:
    from outfox.cli.robot.report import Report
    from outfox.robot import runs
    from outfox.runner.program import Program

    program = Program(record.get("program", str), record.get("source", str))
    Report(program, interactive).replay(runs.read_runs(record, program))
