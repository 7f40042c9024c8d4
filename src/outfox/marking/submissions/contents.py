"""What a file of a download holds."""

from collections.abc import Sequence

from outfox import textfile
from outfox.errors import InputError
from outfox.exercises import catalogue, hand_in, handout, saved_work
from outfox.exercises.exercise import Exercise
from outfox.exercises.hand_in import Content
from outfox.marking.submissions.archives import Upload
from outfox.runner.outline import Outline, outline_of
from outfox.runner.program import size_limit

_STARTERS: dict[str, set[str]] = {}  # rendering one for each student would take a large class long


def is_zip(file: Upload) -> bool:
    return file.has_ending(".zip")


def is_archive(file: Upload) -> bool:
    return file.has_ending(".zip", *hand_in.ARCHIVES)


def is_python(file: Upload) -> bool:
    """A program, a notebook or a file of saved work."""
    if file.has_ending(".json"):
        return saved_work.is_saved_work(textfile.to_text(file.start(1024))[0])
    return file.has_ending(".py", ".pyw", ".py.txt", ".ipynb")


def is_code(file: Upload) -> bool:
    return is_python(file) or is_archive(file)


def read_text(file: Upload) -> str:
    """Raises InputError, with the reason, if it is not text."""
    hand_in.refuse_unreadable(file.name)
    textfile.refuse_document(file.start(), file.name)  # a truer reason than that a photo is large
    return textfile.decode(file.read(*size_limit(file.name)), file.name).text


def text_of(file: Upload) -> str:
    """Empty if it cannot be read. Marking says why."""
    try:
        return read_text(file)
    except InputError:
        return ""


def content_of(exercise: Exercise, file: Upload) -> Content:
    """Empty if it cannot be read. Marking says why."""
    try:
        return hand_in.content_of(exercise, file.name, read_text(file))
    except InputError:
        return Content(file.name, "")


def is_answer(exercise: Exercise, file: Upload) -> bool:
    """Whether this may be someone's try at this exercise, however poor."""
    if not is_python(file):
        return is_archive(file)
    outline = outline_of(content_of(exercise, file).text)
    is_named = file.name.lower() == exercise.program_name
    return is_named or _asks(outline) or bool(outline.matching(exercise.functions))


def is_misnamed_program(exercise: Exercise, name: str, text: str) -> bool:
    """Of a text file whose name does not say that it is Python."""
    outline = outline_of(text)
    is_plain = "." not in name or name.lower().endswith(".txt")
    return bool(outline.written(exercise.functions)) or (is_plain and _asks(outline))


def is_blank(exercise: Exercise, text: str) -> bool:
    """Whether it has no code but the starter's, or that of the exercise before it was set."""
    if exercise.fingerprint not in _STARTERS:
        usual = [catalogue.built_in(exercise.id)] if exercise.id in catalogue.IDS else []
        starters = "\n".join(map(handout.starter, [exercise, *usual]))
        _STARTERS[exercise.fingerprint] = _code(starters) | {"pass"}
    return _code(text) <= _STARTERS[exercise.fingerprint]


def without_helpers(files: Sequence[Upload]) -> list[Upload]:
    """Less each Python file that another in its folder imports."""
    imported = {
        (*file.parts[:-1], f"{module}.py")
        for file in files
        if file.has_ending(".py")
        for module in (name.partition(".")[0] for name in outline_of(text_of(file)).imports)
        if f"{module}.py" != file.name
    }
    return [file for file in files if file.parts not in imported]


def _asks(outline: Outline) -> bool:
    """A whole game may have none of the exercise's functions."""
    return any("input" in statement.calls for statement in outline.statements)


def _code(text: str) -> set[str]:
    return {line.partition("#")[0].strip() for line in text.split("\n")} - {""}
