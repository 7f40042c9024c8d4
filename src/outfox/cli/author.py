"""`outfox author`: start an exercise of your own."""

from pathlib import Path

import click

from outfox.cli import terminal
from outfox.cli.exercise_names import name_of_folder
from outfox.invocation import outfox_command

_PURPOSES = {
    "exercise.toml": "The checks and points:",
    "handout.md": "What students read:",
    "starter.py": "What they start from:",
    "answer.py": "Your answer:",
}


@click.command("author")
@click.argument("folder", type=click.Path(readable=False, path_type=Path))
def author_command(folder: Path) -> None:
    """Write an exercise of your own: you give the answer, and outfox finds the cases.

    This writes a small one that works, for you to edit.

    \b
    Example:
      outfox author sorting
    """
    from outfox.exercises.authored import example
    from outfox.exercises.handout import write_all

    for path in write_all(folder, example.files()):
        terminal.say(f"{_PURPOSES[path.name]:<24}{path}")
    name = name_of_folder(folder)
    terminal.say(f"\n{'Edit them, then try it:':<24}{outfox_command('check', name)}")
    terminal.say(f"{'Hand it out:':<24}{outfox_command('new', name)}")
