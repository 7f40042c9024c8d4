"""`outfox grade`: mark a whole class."""

from pathlib import Path

import click

from outfox.cli.classroom.commands import PATH, marked_argument
from outfox.cli.exercise_names import EXERCISES
from outfox.cli.main import OUR_FAULT
from outfox.exercises.exercise import Exercise


@click.command("grade", epilog=EXERCISES)
@marked_argument
@click.argument("submissions", type=PATH)
@click.option("--out", type=PATH, required=True, metavar="FOLDER", help="Where the marks go.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many to mark at once.  [default: one a core]",
)
@click.option(
    "--gradebook",
    type=PATH,
    metavar="FILE",
    help="Make the file to upload, from this Canvas gradebook or Moodle worksheet.",
)
@click.option("--column", metavar="NAME", help="The gradebook's column that gets the marks.")
@click.option(
    "--replace-marks", is_flag=True, help="Replace marks that a person entered in the gradebook."
)
@click.option(
    "--drop-absent", is_flag=True, help="Drop the rows of students who are not in this download."
)
@click.option(
    "--layout",
    metavar="LAYOUT",
    help='How to read the download, if outfox asks: a site, or a path such as "*/NAME".',
)
@click.pass_context
def grade_command(
    context: click.Context,
    exercise: Exercise,
    submissions: Path,
    out: Path,
    jobs: int | None,
    gradebook: Path | None,
    column: str | None,
    replace_marks: bool,
    drop_absent: bool,
    layout: str | None,
) -> None:
    """Mark a whole class, from a folder or a course site's download.

    If it is interrupted, run it again: it goes on from where it stopped.

    \b
    Examples:
      outfox grade robot submissions.zip --out marks
      outfox grade house handins --out marks --gradebook grades.csv
    """
    from outfox.cli.classroom.class_view import mark_and_show
    from outfox.marking.whole_class import Request

    if column and not gradebook:
        raise click.UsageError("--column names a column of the --gradebook, so give that too.")
    if replace_marks and not gradebook:
        raise click.UsageError("--replace-marks is for the --gradebook, so give that too.")
    request = Request(
        exercise, submissions, out, layout, gradebook, column, replace_marks, drop_absent
    )
    context.exit(OUR_FAULT if mark_and_show(request, jobs).has_our_fault else 0)
