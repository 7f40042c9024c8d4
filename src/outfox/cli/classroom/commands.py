"""`outfox assign`, `new`, `check` and `gradescope`: set an exercise, and check it."""

import os.path
from functools import partial
from pathlib import Path

import click

from outfox import InputError, textfile
from outfox.cli import options, terminal
from outfox.cli.classroom.result_view import show_result
from outfox.cli.exercise_names import EXERCISES, exercise_named, exercise_to_mark, name_of_folder
from outfox.cli.main import OUR_FAULT
from outfox.exercises.exercise import ASSIGNMENT_FILE, CHECKS_FILE, Exercise
from outfox.exercises.student_files import StudentFiles
from outfox.invocation import outfox_command

exercise_argument = click.argument(
    "exercise", callback=lambda context, parameter, name: exercise_named(name)
)
marked_argument = click.argument(
    "exercise", callback=lambda context, parameter, name: exercise_to_mark(name)
)
# Our own errors say more about a bad path than click's do.
PATH = click.Path(readable=False, path_type=Path)


@click.command("assign", epilog=EXERCISES)
@exercise_argument
@click.option("--out", type=PATH, required=True, metavar="FILE", help="The new file to write.")
def assign_command(exercise: Exercise, out: Path) -> None:
    """Set your own assignment: its parts, points, data and late penalty.

    This writes a file with every setting explained, for you to edit.

    \b
    Example:
      outfox assign house --out week3.toml
    """
    from outfox.exercises.assignment import writing

    if exercise.assignment_id:
        raise InputError("This is an assignment already. Copy its file, and edit the copy.")
    name = name_of_folder(exercise.folder, out.parent) if exercise.folder else exercise.id
    textfile.write_new(out, writing.explained(exercise, name))
    terminal.say(f"Wrote {out}. Edit it in any text editor. Then make the folder to hand out:")
    terminal.say(f"  {outfox_command('new', str(out), f'{out.stem}-for-students')}")


@click.command("new", epilog=EXERCISES)
@exercise_argument
@click.argument("folder", type=PATH, required=False)
@click.option(
    "--from",
    "earlier",
    type=PATH,
    metavar="PROGRAM",
    help="Start from a copy of this program of yours, with the new functions added.",
)
def new_command(exercise: Exercise, folder: Path | None, earlier: Path | None) -> None:
    """Start an exercise: a folder with a starter and a handout.

    \b
    Examples:
      outfox new house
      outfox new robot week3
      outfox new week4/assignment.toml mine --from week3/house.py
    """
    from outfox.exercises.handout import write_folder

    if not folder:
        is_teachers = os.path.lexists(Path(exercise.id, CHECKS_FILE))
        folder = Path(f"{exercise.id}-for-students" if is_teachers else exercise.id)
    work = _earlier(exercise, earlier) if earlier else None
    program, handout, *data = write_folder(exercise, folder, work)
    terminal.say(f"Read this first:     {handout}")
    terminal.say(f"Write your code in:  {program}")
    for path in data:
        terminal.say(f"It comes with:       {path}")
    named = str(program.with_name(ASSIGNMENT_FILE)) if exercise.assignment_files else exercise.id
    terminal.say(f"\nCheck your work:     {outfox_command('check', named, str(program))}")
    if exercise.continues and not earlier:
        command = outfox_command("new", named, "mine", "--from", "EARLIER")
        terminal.say(
            f"\nTo go on from your program of {exercise.continues}, put its path for EARLIER:"
        )
        terminal.say(f"  {command}")


def _earlier(exercise: Exercise, given: Path) -> StudentFiles:
    from outfox.exercises import hand_in, judging

    work = hand_in.from_file(exercise, path := _program_path(exercise, given))
    if other := judging.other_exercise(exercise, work.text):
        cause = (
            f"This looks like a program for the {other.id} exercise, since it has "
            f"{other.function}(). Name your program for {exercise.id}."
        )
        raise InputError(cause, str(path))
    return work


@click.command("check", epilog=EXERCISES)
@exercise_argument
@click.argument("program", type=PATH, required=False)
@click.option("--find", is_flag=True, help="Also search for the line at fault.")
@click.option("--reveal", is_flag=True, help="The same, and show how to mend that line.")
@options.as_json
@click.pass_context
def check_command(
    context: click.Context,
    exercise: Exercise,
    program: Path | None,
    find: bool,
    reveal: bool,
    as_json: bool,
) -> None:
    """Check your work on an exercise: points, and what to try next.

    PROGRAM is your file or its folder. By default it is the file that `new` made, such as house.py.

    \b
    Examples:
      outfox check house
      outfox check robot my_robot.py --find
    """
    from outfox.exercises import hand_in
    from outfox.marking import checking
    from outfox.marking.sandbox import missing_modules

    path, exercise = _program_path(exercise, program), exercise.without_hidden()
    work = hand_in.from_file(exercise, path)
    show = partial(show_result, teachers_points=exercise.max_mark - exercise.points())
    if find or reveal:
        from outfox.cli.find import check_and_find

        result = check_and_find(exercise, work, None if as_json else show, reveal)
    elif as_json:
        terminal.say_json((result := checking.check(exercise, work)).to_json(outfox_command))
    else:
        show(result := checking.check(exercise, work), offers_to_find=True)
    if warning := missing_modules.warning(work):
        terminal.warn(f"\n{warning}")
    if not exercise.assignment_files and (set_work := path.with_name(ASSIGNMENT_FILE)).is_file():
        command = outfox_command("check", str(set_work), str(path))
        terminal.warn(f"\nYour teacher marks this differently. To see that mark, use:\n  {command}")
    if result.has_our_fault:
        context.exit(OUR_FAULT)
    context.exit(1 if any(check.failure for check in result.checks) else 0)


@click.command("gradescope", epilog=EXERCISES)
@marked_argument
@click.option("--out", type=PATH, required=True, metavar="ZIP", help="The new zip to write.")
def gradescope_command(exercise: Exercise, out: Path) -> None:
    """Build an autograder to upload to Gradescope.

    \b
    Example:
      outfox gradescope hangman --out autograder.zip
    """
    from outfox.marking.exports import gradescope

    gradescope.build(exercise, out)
    points = exercise.points()
    terminal.say(f"Wrote {out}. Upload it as the autograder of an assignment of {points} points.")


def _program_path(exercise: Exercise, given: Path | None) -> Path:
    name = exercise.program_name
    if given:
        return given / name if os.path.isdir(given) else given  # noqa: PTH112 (never raises)
    for path in (Path(name), Path(exercise.id, name)):
        if path.is_file():
            return path
    if exercise.folder:
        terminal.warn(f"No program was named, so this checks {exercise.folder / 'answer.py'}.\n")
        return exercise.folder / "answer.py"
    raise InputError(
        f"There is no {name} in this folder. Name your file, as in:\n"
        f"  {outfox_command('check', exercise.argument, f'my_{name}')}\n"
        f"Or start the exercise with:\n  {outfox_command('new', exercise.argument)}"
    )
