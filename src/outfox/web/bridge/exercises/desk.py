"""An exercise by its name, and a student's folder for it as `outfox new` would fill it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.exercises import catalogue
from outfox.exercises.exercise import Exercise
from outfox.exercises.student_files import StudentFiles, gathered, is_safe


@cache
def exercise_named(name: str) -> Exercise:
    """A name is a built-in exercise's id, or else a whole assignment, as its `assignment_text`."""
    if name in catalogue.IDS:
        return catalogue.built_in(name)
    from outfox.exercises.assignment import carried

    return carried.from_text(name)


@cache
def data_of(name: str) -> Mapping[str, str]:
    exercise = exercise_named(name)
    return exercise.data(exercise)


def prepare(exercise: str) -> None:
    """Fill the caches, which a request that runs a program cannot do for the next one."""
    data_of(exercise)


def continued(exercise: str, earlier: str, starter: str) -> str:
    from outfox.exercises import continuing

    return continuing.continued(earlier, exercise_named(exercise), starter)


def data_file(exercise: str, name: str) -> str:
    return data_of(exercise)[name]


def read_own_file(exercise: str, file: str) -> str:
    """Such as a house that the student has drawn, or a module that their program imports."""
    name = Path(file).name
    if name == exercise_named(exercise).program_name:
        raise InputError("To edit this program, use Open, under the editor.", file)
    if not is_safe(name):
        raise InputError("Give the file a short name, of letters, digits and dots.", file)
    return textfile.read(file, limits.PROGRAM_BYTES, "a file that is kept in the browser").text


def files_of(exercise: str, source: str, own: Mapping[str, str]) -> StudentFiles:
    if len(source.encode(errors="replace")) > limits.PROGRAM_BYTES:
        megabytes = limits.PROGRAM_BYTES // limits.MB
        raise InputError(f"This is too long. The limit for a program is {megabytes} MB.")
    data = {**data_of(exercise), **own}
    return gathered(exercise_named(exercise).program_name, source, data, data.get)
