"""An assignment as one text, the JSON of its files: how a site, a link and the page carry it."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from outfox.errors import InputError
from outfox.exercises.assignment import reading
from outfox.exercises.assignment.deriving import load
from outfox.exercises.exercise import ASSIGNMENT_FILE, PACKED_FILE, Exercise
from outfox.robot.lessons.catalogue import LESSONS_COPY

_FILE_NAME = re.compile(r"assignment(-[a-z]{1,20})?\.[a-z]{2,4}")
_MOST_FILES = 20
_PROSE = ("id", "title", "preface", "column")  # any other text may be taken for a path
_DAMAGED = "This assignment is damaged. Ask your teacher for it again."
_HAS_CODE = (
    "This link holds Python code, which is never safe to take from a link. An assignment with a "
    "starting program of its own belongs on a site: see outfox web --assignment."
)


def from_text(text: str, *, is_trusted: bool = True) -> Exercise:
    """A stranger's text may hold no code: Check would run a starter, and Watch it a call."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file_name, content in _files(text).items():
            (folder / file_name).write_bytes(content.encode(errors="replace"))
        try:
            _require_self_contained(folder)
            if not is_trusted:
                _refuse_code(folder)
            return load(folder / ASSIGNMENT_FILE)
        except InputError as error:
            raise InputError(str(error).replace(str(folder / "_")[:-1], "")) from None


def _files(text: str) -> dict[str, str]:
    try:
        files = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(_DAMAGED) from None
    is_sound = (
        isinstance(files, dict)
        and ASSIGNMENT_FILE in files
        and len(files) <= _MOST_FILES
        and all(_FILE_NAME.fullmatch(name) and type(files[name]) is str for name in files)
    )
    if not is_sound:
        raise InputError(_DAMAGED)
    return dict(files)


def _require_self_contained(folder: Path) -> None:
    for key, value in reading.read(folder / ASSIGNMENT_FILE).fields.items():
        if key not in _PROSE and isinstance(value, str) and re.search(r"[/\\:]", value):
            raise InputError(_DAMAGED)


def _refuse_code(folder: Path) -> None:
    if (folder / PACKED_FILE).exists():
        raise InputError(_HAS_CODE)
    if (folder / LESSONS_COPY).exists():
        lessons = reading.read(folder / LESSONS_COPY).fields.get("lesson")
        for lesson in lessons if isinstance(lessons, list) else ():
            if isinstance(lesson, dict) and "starter" in lesson:
                raise InputError(_HAS_CODE)
