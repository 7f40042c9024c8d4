"""`outfox robot prove`: try a program on every corridor, maze of a size or world of a lesson."""

import re
from dataclasses import replace

import click

from outfox import limits
from outfox.cli import options, terminal
from outfox.cli.robot.lessons import say_what_next
from outfox.robot.proof import worlds
from outfox.wording import count


@click.command("prove")
@click.argument("path", metavar="PROGRAM")
@click.option(
    "--tiles",
    type=int,
    metavar="N",
    help=f"The longest corridor to try: {worlds.DEFAULT_TILES}, or up to {limits.PROOF_TILES}.",
)
@click.option("--size", metavar="COLSxROWS", help="Try the mazes of a size, such as 3x3.")
@click.option("--lesson", "lesson_id", metavar="ID", help="Try the worlds of this lesson.")
@options.as_json
@click.pass_context
def prove_command(
    context: click.Context,
    path: str,
    tiles: int | None,
    size: str | None,
    lesson_id: str | None,
    as_json: bool,
) -> None:
    """Try your robot on every corridor or maze, and find the smallest that it loses.

    \b
    Examples:
      outfox robot prove robot.py
      outfox robot prove robot.py --size 3x3
      outfox robot prove course.py --lesson stairs
      outfox robot prove course.py --lesson any_maze --size 4x3
    """
    from outfox.cli.robot.proof_view import show_proof
    from outfox.robot.proof.challenge import Challenge
    from outfox.runner import program as programs
    from outfox.runner.process.parent import Child
    from outfox.runner.robot.referee import Referee

    if tiles is not None and (size is not None or lesson_id is not None):
        raise click.UsageError("--tiles is for corridors: leave out --size and --lesson.")
    if lesson_id is None:
        lesson, challenge = None, Challenge(_corridors(tiles) if size is None else _mazes(size))
        program = programs.load(path)
    else:
        from outfox.cli.robot.course_here import course_beside, lesson_in
        from outfox.runner.robot.lesson_program import for_lesson

        course = course_beside(path)
        lesson = lesson_in(course, lesson_id)
        program, challenge = for_lesson(programs.load(path), lesson, course)
        if size is not None:
            if lesson.has_arguments:
                raise click.UsageError(f"{lesson.id} plays only its own worlds: leave out --size.")
            challenge = replace(challenge, worlds=_mazes(size))
    noun = challenge.all_worlds.noun
    with terminal.progress(1, delay=1) as report:
        proof = Referee(program, Child, trusting=True).prove(
            challenge, lambda done, total: report(f"{done:,} of {count(total, noun)}", done / total)
        )
    if as_json:
        terminal.say_json(proof.fields)
    else:
        show_proof(proof, program, lesson, [] if size is None else ["--size", size])
        if lesson and proof.proved and size is None:
            say_what_next(course, lesson, program.name, proved=True)
    context.exit(1 if proof.smallest else 0)


def _corridors(tiles: int | None) -> worlds.Corridors:
    if tiles is None:
        return worlds.Corridors()
    if not worlds.FEWEST_TILES <= tiles <= limits.PROOF_TILES:
        raise click.UsageError(
            f"--tiles goes from {worlds.FEWEST_TILES} to the limit of {limits.PROOF_TILES}."
        )
    return worlds.Corridors(tiles)


def _mazes(size: str) -> worlds.Mazes:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×*]\s*([0-9]{1,9})\s*", size)
    if not match:
        raise click.UsageError("--size takes the columns, an x and the rows, such as 4x3.")
    columns, rows = map(int, match.groups())
    if not worlds.FEWEST_TILES <= columns * rows <= limits.CORRIDOR_TILES:
        raise click.UsageError(
            f"A maze has from {worlds.FEWEST_TILES} tiles to the limit of "
            f"{limits.CORRIDOR_TILES:,}, and {columns} × {rows} makes {columns * rows:,}."
        )
    return worlds.mazes_of(columns, rows)
