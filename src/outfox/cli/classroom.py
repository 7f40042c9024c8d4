"""`outfox new`, `check`, `grade` and `gradescope`: set an exercise, check it, mark a class."""

from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

import click

from outfox import InputError
from outfox.classroom import exercises
from outfox.cli import options, terminal

if TYPE_CHECKING:
    from outfox.classroom.results import Result

_exercise = click.argument("exercise", type=click.Choice(exercises.NAMES, case_sensitive=False))
# Our own errors say more about a bad path than click's do.
_PATH = click.Path(readable=False, path_type=Path)
_MOST_EXPLAINED = 2
_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow"}


@click.command("new")
@_exercise
@click.argument("folder", type=_PATH, required=False)
def new_command(exercise: str, folder: Path | None) -> None:
    """Start an exercise: a folder with a starter and a handout.

    \b
    Examples:
      outfox new house
      outfox new robot week3
    """
    program, handout, *data = exercises.write_folder(exercise, folder or Path(exercise))
    terminal.say(f"Read this first:     {handout}")
    terminal.say(f"Write your code in:  {program}")
    for path in data:
        terminal.say(f"It comes with:       {path}")
    terminal.say(f"\nCheck your work:     {terminal.command_line('check', exercise, str(program))}")


@click.command("check")
@_exercise
@click.argument("program", type=_PATH, required=False)
@options.as_json
@click.pass_context
def check_command(
    context: click.Context, exercise: str, program: Path | None, as_json: bool
) -> None:
    """Check your work on an exercise: points, and what to try next.

    PROGRAM is your file or its folder. By default it is house.py, robot.py or hangman.py.

    \b
    Examples:
      outfox check house
      outfox check robot my_robot.py
    """
    from outfox.classroom import checking, handin

    result = checking.check(exercise, handin.from_file(_program_path(exercise, program)))
    if as_json:
        terminal.say_json(result.to_json())
    else:
        _show(result)
    context.exit(1 if result.failures else 0)


@click.command("grade")
@_exercise
@click.argument("submissions", type=_PATH)
@click.option("--out", type=_PATH, required=True, metavar="FOLDER", help="Where the marks go.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many to mark at once.  [default: one a core]",
)
@click.option(
    "--gradebook",
    type=_PATH,
    metavar="FILE",
    help="Fill in a copy of this Canvas gradebook or Moodle worksheet.",
)
@click.option("--column", metavar="NAME", help="The gradebook's column that gets the marks.")
@click.pass_context
def grade_command(
    context: click.Context,
    exercise: str,
    submissions: Path,
    out: Path,
    jobs: int | None,
    gradebook: Path | None,
    column: str | None,
) -> None:
    """Mark a whole class, from a folder or a Canvas or Moodle zip.

    If it is interrupted, run it again: it goes on from where it stopped.

    \b
    Examples:
      outfox grade robot submissions.zip --out marks
      outfox grade house handins --out marks --gradebook grades.csv
    """
    from outfox.cli.classroom_marking import grade

    if column and not gradebook:
        raise click.UsageError("--column names a column of the --gradebook, so give that too.")
    context.exit(grade(exercise, submissions, out, jobs, gradebook, column))


@click.command("gradescope")
@_exercise
@click.option("--out", type=_PATH, required=True, metavar="ZIP", help="The new zip to write.")
def gradescope_command(exercise: str, out: Path) -> None:
    """Build an autograder to upload to Gradescope.

    \b
    Example:
      outfox gradescope hangman --out autograder.zip
    """
    from outfox.classroom import checking, gradescope

    gradescope.build(exercise, out)
    points = checking.unchecked(exercise, "").max_score
    terminal.say(f"Wrote {out}. Upload it as the autograder of an assignment of {points} points.")


def _program_path(exercise: str, given: Path | None) -> Path:
    import os.path

    name = exercises.program_name(exercise)
    if given:
        return given / name if os.path.isdir(given) else given  # noqa: PTH112 (never raises)
    for path in (Path(name), Path(exercise, name)):
        if path.is_file():
            return path
    raise InputError(
        f"There is no {name} in this folder. Name your file, as in `outfox check {exercise} "
        f"my_{name}`, or start with `outfox new {exercise}`."
    )


def _show(result: "Result") -> None:
    """Each check on a line, with its message unless an earlier check had the same one."""
    say = terminal.say_styled if terminal.is_interactive() else lambda text, _: terminal.say(text)
    failures = list(dict.fromkeys(check.message for check in result.failures))
    # On a screen, more than a few would push the first out of sight, and that is the one to mend.
    put_off = failures[_MOST_EXPLAINED:] if terminal.is_interactive() else []
    unsaid = {check.message for check in result.checks} - {"", *put_off}
    for check in result.checks:
        points = f"{check.score}/{check.max_score}" if check.max_score else ""
        say(f"{check.status:<9}{points:<5}{check.name}", _COLOURS[check.status])
        if check.status != "skipped" and check.message in unsaid:
            unsaid.remove(check.message)
            terminal.say(indent(check.message, " " * 4) + "\n")
    say(f"\n{result.score} of {result.max_score} points.", "bold")
    if put_off:
        terminal.say("Mend the first failures and check again, to have the next ones explained.")
    elif any(check.status == "skipped" for check in result.checks):
        terminal.say("A check is skipped until the checks that it depends on pass.")
