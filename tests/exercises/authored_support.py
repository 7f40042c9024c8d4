"""Teachers' folders, and programs to check against them."""

from contextlib import contextmanager
from textwrap import dedent

from outfox.exercises import judging
from outfox.exercises.authored import loading
from outfox.exercises.student_files import StudentFiles
from outfox.exercises.teachers_computer import TeachersComputer
from outfox.runner.connection import InProcess
from tests.exercises.support import write_folder


@contextmanager
def _in_process(files, hash_seed):
    with files.unpacked() as program:
        yield program, InProcess


HERE = TeachersComputer(_in_process, lambda text: None)


def teachers_folder(path, checks, answer, inputs=None, starter="", **others):
    files = {"exercise.toml": checks, "answer.py": answer, "starter.py": starter}
    files |= {"handout.md": "Do it.\n"} | ({"inputs.py": inputs} if inputs else {})
    texts = {name: dedent(text).lstrip("\n") for name, text in files.items()}
    return write_folder(path, texts | others)


def authored(path, *arguments, **others):
    return loading.from_folder(teachers_folder(path, *arguments, **others), HERE)


def result_of(exercise, source, **helpers):
    files = {f"{name}.py": text for name, text in helpers.items()}
    work = StudentFiles(exercise.program_name, dedent(source).lstrip("\n"), files)
    return judging.check_in_process(exercise, work, searches=False)


def failure_of(exercise, source, check_id=None, **helpers):
    """Of one check, or of the first that does not pass. None if there is none."""
    result = result_of(exercise, source, **helpers)
    assert not result.has_our_fault, [check.message for check in result.checks]
    checks = [check for check in result.checks if check_id in (None, check.id)]
    return next((check.failure for check in checks if check.status != "passed"), None)
