"""What a file seems to be, for telling a student's folder from a class's."""

from collections.abc import Sequence

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.exercises import handout
from outfox.exercises.exercise import Exercise
from outfox.marking.submissions.archives import Upload
from outfox.runner.outline import outline_of

_STARTERS: dict[str, set[str]] = {}  # rendering one for each student would take a large class long


def is_zip(file: Upload) -> bool:
    return file.opener is not None and file.name.lower().endswith(".zip")


def is_python(file: Upload) -> bool:
    return file.opener is not None and file.name.lower().endswith((".py", ".pyw", ".py.txt"))


def is_code(file: Upload) -> bool:
    return is_python(file) or is_zip(file)


def text_of(file: Upload) -> str:
    """Empty if it cannot be read. Marking says why."""
    try:
        return textfile.decode(file.read(limits.PROGRAM_BYTES, "a program"), file.name).text
    except InputError:
        return ""


def is_answer(exercise: Exercise, file: Upload) -> bool:
    """Whether this is someone's try at this exercise, however poor."""
    is_named = file.name.lower() == exercise.program_name
    return is_python(file) and (is_named or has_functions(exercise, file))


def has_functions(exercise: Exercise, file: Upload) -> bool:
    return bool(outline_of(text_of(file)).matching(exercise.functions))


def is_starter(exercise: Exercise, file: Upload) -> bool:
    """Whether this has the starter's name, and nothing has been written in it."""
    if not is_python(file) or file.name.lower() not in (exercise.program_name, "starter.py"):
        return False
    if exercise.fingerprint not in _STARTERS:
        _STARTERS[exercise.fingerprint] = _code(handout.starter(exercise)) | {"pass"}
    text = text_of(file)
    is_blank = has_functions(exercise, file) and not outline_of(text).written(exercise.functions)
    return is_blank or _code(text) <= _STARTERS[exercise.fingerprint]


def without_helpers(files: Sequence[Upload]) -> list[Upload]:
    """Less each Python file that another in its folder imports."""
    imported = {
        (*file.parts[:-1], f"{module}.py")
        for file in filter(is_python, files)
        for module in (name.partition(".")[0] for name in outline_of(text_of(file)).imports)
        if f"{module}.py" != file.name
    }
    return [file for file in files if file.parts not in imported]


def _code(text: str) -> set[str]:
    return {line.partition("#")[0].strip() for line in text.split("\n")} - {""}
