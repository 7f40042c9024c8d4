"""Finds the exercise that an argument names."""

import os.path
from pathlib import Path

from outfox import InputError
from outfox.cli import terminal
from outfox.exercises import catalogue
from outfox.exercises.exercise import ASSIGNMENT_FILE, CHECKS_FILE, Exercise
from outfox.invocation import outfox_command
from outfox.wording import listing

EXERCISES = (
    f"EXERCISE is {listing(catalogue.IDS, 'or')}, or the path of an assignment file or of the "
    "folder of your own exercise."
)


def exercise_named(name: str) -> Exercise:
    """A built-in exercise by its id, or else the one at that path."""
    if name.lower() in catalogue.IDS:
        return catalogue.built_in(name.lower())
    from outfox.exercises.assignment import copies, load, reading
    from outfox.exercises.teachers_computer import TeachersComputer
    from outfox.marking import teachers_code

    path, computer = Path(name), TeachersComputer(teachers_code.started, terminal.warn)
    if path.name == CHECKS_FILE and os.path.isfile(path.with_name("answer.py")):  # noqa: PTH113
        path = path.parent
    if _has(path, ASSIGNMENT_FILE):
        path /= ASSIGNMENT_FILE  # a student's folder, whatever else they have put in it
    if os.path.isdir(path) and path.name.lower() != ASSIGNMENT_FILE:  # noqa: PTH112 (never raises)
        if not _has(path, CHECKS_FILE):
            cause = (
                f"This folder has no {CHECKS_FILE}. {EXERCISES} To start your own, use:\n"
                f"  {outfox_command('author', name)}"
            )
            raise InputError(cause, name)
        from outfox.exercises.authored.loading import from_folder

        return copies.with_copies(from_folder(path, computer))
    if not path.suffix and not os.path.isfile(path):  # noqa: PTH113
        folders = [each.parent.name for each in Path().glob(f"*/{CHECKS_FILE}")]
        choices = [*catalogue.IDS, *(each.name for each in Path().glob("*.toml")), *folders]
        raise InputError(reading.unknown(name, choices, "exercise"))
    if name.lower().endswith(".py"):
        example = outfox_command("check", "robot", name)
        raise InputError(f"{EXERCISES} Name it before the program, as in:\n  {example}")
    exercise = load(path, computer)
    for warning in exercise.warnings:
        terminal.warn(warning)
    return exercise


def exercise_to_mark(name: str) -> Exercise:
    exercise = exercise_named(name)
    if exercise.withheld_points:
        cause = (
            "This is the students' copy, which lacks the hidden checks. "
            "Name your own assignment file, or the exercise's folder."
        )
        raise InputError(cause, name)
    return exercise


def name_of_folder(folder: Path, start: Path | None = None) -> str:
    """As seen from `start`, and so that it is not taken for a built-in exercise."""
    try:
        name = Path(os.path.relpath(folder.resolve(), start.resolve()) if start else folder)
    except ValueError:  # it is on another drive
        name = folder.resolve()
    return f"./{name}" if str(name).lower() in catalogue.IDS else name.as_posix()


def _has(folder: Path, name: str) -> bool:
    return os.path.lexists(folder / name)
