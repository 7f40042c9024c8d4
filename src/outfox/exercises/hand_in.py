"""Reads a file that a student hands in: a program, a notebook, or the page's saved work.

`check`, `grade` and Gradescope all read through here, so they give one file the same mark.
"""

import os
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.exercises import saved_work
from outfox.exercises.exercise import Exercise
from outfox.exercises.student_files import Reader, StudentFiles, gathered
from outfox.runner import notebook
from outfox.runner.outline import outline_of
from outfox.runner.program import size_limit
from outfox.wording import printable

ARCHIVES = (".rar", ".7z", ".tar", ".tgz", ".gz", ".bz2", ".xz")

_UNREADABLE = {
    ARCHIVES: "outfox cannot open this kind of archive. Unpack it, or make a .zip of it.",
    (".heic", ".webp", ".bmp", ".tif", ".tiff"): "This is a picture. Hand in the program itself.",
    (".html", ".htm", ".url", ".webloc", ".gdoc"): (
        "This is a web page or a link, which outfox does not read. Hand in the program itself."
    ),
}
_NOT_SAVED = 'This file of saved work has no program for "{title}".'
_NAME_LINE = re.compile(r"^[ \t]*#+[ \t]*name[ \t]*[:\uff1a](.*)", re.IGNORECASE | re.MULTILINE)
_STILL_OPENING = re.compile(r'(?:from|import)\b|""$|\w+\s*=\s*\{\}$')  # the last is Colab's upload
_NOT_A_NAME = re.compile(r"[<\[(].*|.*\.py|[\W_]*", re.IGNORECASE)
_LONGEST_NAME = 100


class Content(NamedTuple):
    name: str  # of the program
    text: str
    files: Mapping[str, str] = {}  # that came inside the same file, by name
    saved_name: str = ""
    doubt: str = ""  # that a file of saved work is meant for this assignment
    note: str = ""  # for the teacher
    is_missing: bool = False  # from a file of saved work

    @property
    def author(self) -> str:
        """The student's name, or nothing if they have not given it."""
        name = self.saved_name or name_in(self.text)
        name = printable(" ".join(name.strip("_ \t").split()))[:_LONGEST_NAME]
        return "" if _NOT_A_NAME.fullmatch(name) and not self.saved_name else name


class NoProgramError(InputError):
    """The work is absent, which has a mark. What merely cannot be read has none."""


def refuse_unreadable(name: str) -> None:
    """For kinds of file that are known by their names."""
    for endings, cause in _UNREADABLE.items():
        if name.lower().endswith(endings):
            raise InputError(cause, name)


def content_of(exercise: Exercise, name: str, text: str) -> Content:
    if saved_work.is_saved_work(text):
        saved = saved_work.read(exercise, name, text)
        return Content(exercise.program_name, *saved, is_missing=not saved.source)
    return Content(PurePath(name).name, *notebook.code_in(name, text))


def require_program(exercise: Exercise, name: str, content: Content) -> None:
    if content.is_missing and content.doubt:
        raise InputError(content.doubt, name)
    if content.is_missing:
        raise NoProgramError(_NOT_SAVED.format(title=exercise.title), name)


def with_its_files(content: Content, beside: Collection[str], read: Reader) -> StudentFiles:
    def read_either(path: str) -> str | None:
        inside = as_on_windows(path, lambda folder: content.files if not folder else ())
        return content.files[inside] if inside in content.files else read(path)

    return gathered(content.name, content.text, [*content.files, *beside], read_either)


def as_on_windows(path: str, names_in: Callable[[str], Collection[str]]) -> str:
    """The path of the file that Windows would open. Even there, an import must match exactly."""
    if path.endswith(".py"):
        return path
    found = ""
    for part in path.split("/"):
        names = names_in(found)
        alike = (name for name in sorted(names) if name.lower() == part.lower())
        found += (part if part in names else next(alike, part)) + "/"
    return found.removesuffix("/")


def from_file(exercise: Exercise, path: Path) -> StudentFiles:
    """With the files that it needs from its own folder."""

    def names_in(folder: str) -> list[str]:
        with suppress(OSError):
            return os.listdir(path.parent / folder)  # noqa: PTH208 (only the names are needed)
        return []

    def read(name: str) -> str | None:
        with suppress(InputError, OSError):
            if (file := path.parent / as_on_windows(name, names_in)).is_file():
                return textfile.read(file, limits.PROGRAM_BYTES, "a program").text
        return None

    name = str(path)
    refuse_unreadable(name)
    content = content_of(exercise, name, textfile.read(path, *size_limit(name)).text)
    require_program(exercise, name, content)
    return with_its_files(content, names_in(""), read)


def name_in(text: str) -> str:
    """Of the first `# Name:` line that is filled in, above the program's own code."""
    if not _NAME_LINE.search(text):
        return ""
    code = (
        each.line for each in outline_of(text).statements if not _STILL_OPENING.match(each.code)
    )
    opening = "\n".join(text.split("\n")[: next(code, None)])
    return next((name for name in _NAME_LINE.findall(opening) if name.strip()), "")
