"""Who handed in what. Each course site's module gives its files in these terms."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from outfox.exercises.exercise import Exercise
from outfox.marking.notices import Notice
from outfox.marking.submissions.archives import Upload

Site = Literal["canvas", "moodle", "blackboard", "brightspace"]


class Student(NamedTuple):
    name: str
    site: Site | None = None
    id: str | None = None  # the site's user id, or Moodle's participant number
    full_name: str = ""  # as the gradebook has it, if there is one
    moodle_prefix: str = ""  # "Mira Quill_7314", by which Moodle knows whose feedback a file is
    canvas_files: tuple[str, ...] = ()  # their names in the download, for the same purpose


@dataclass(frozen=True)
class Submission:
    label: str  # the student's name, with their id or folder if another has the same name
    student: Student
    late: bool
    files: tuple[Upload, ...]  # named as the student named them; Canvas's oldest first
    is_nameless: bool = False  # as "robot(1)" is: in the next download it may be another's
    shares_name: bool = False  # with a different program, so the teacher must say whose it is
    other_labels: Sequence[str] = ()  # by which an earlier run may have known this work
    file_label: str = ""  # the one of those that its own file or folder gives

    @property
    def name(self) -> str:
        """As the gradebook spells it, if there is one."""
        return self.student.full_name or self.label


class Owned(NamedTuple):
    """A file of the download, and whose it is."""

    student: Student
    source: Upload
    depth: int  # which part of its path names the student
    parts: Sequence[str | None]  # its path as the student had it; empty if it is not their work
    late: bool = False
    attempt: tuple[int, ...] = ()  # a later one is greater
    order: int = 0  # within an attempt
    assignment: str | None = ""  # None if it was not handed in for any
    class_folder: str = ""  # tells namesakes apart where there is no id
    canvas_name: str = ""  # in the download, of a file that Canvas can return feedback on
    author: str = ""  # the name that the student gave, where the site gave none
    namesake: str = ""  # what the file is called, if a different program has that author too

    @property
    def file(self) -> Upload | None:
        parts = tuple(filter(None, self.parts))
        return replace(self.source, parts=parts) if parts and self.source.opener else None


@dataclass
class Reading:
    """What the readers of one download share."""

    exercise: Exercise
    roster: Mapping[str, str]  # names by Canvas id, if the gradebook is Canvas's
    is_chosen: bool  # the teacher named the layout, so it needs no evidence
    class_folders: Collection[str] = ()  # the paths that held a class in earlier downloads
    notices: list[Notice] = field(default_factory=list)


class Unclear(Exception):
    """The download can be read in several ways. The message says what to pass."""

    def __init__(self, message: str, question: str = "", layouts: Mapping[str, str] = {}) -> None:
        """If a layout would settle it, the page asks the `question`, and offers the `layouts`."""
        super().__init__(message)
        self.question, self.layouts = question, layouts


def matching(
    pattern: re.Pattern[str], files: Sequence[Upload]
) -> Iterator[tuple[Upload, int, re.Match[str]]]:
    """Each file with the first part of its path that fits, as folders may enclose a download."""
    for file in files:
        for depth, part in enumerate(file.parts):
            if match := pattern.fullmatch(part):
                yield file, depth, match
                break
