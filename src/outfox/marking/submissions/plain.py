"""Folders and files that a teacher has gathered: one of either for each student.

They may lie inside other folders. A folder with one program is a student's. One with several may
be a class's, so it is decided by the names in the programs, or else by what lies beside them, or
else by the teacher.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.marking.submissions import contents
from outfox.marking.submissions.archives import Upload
from outfox.marking.submissions.file_names import CLASH, is_nameless, stem
from outfox.marking.submissions.submission import Owned, Student, Unclear
from outfox.marking.submissions.teams import VERSION
from outfox.wording import listing

TITLE = "a file or folder for each student"
STUDENT = "NAME"  # in a pattern

_NEVER_WORK = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".toml", ".json", ".log", ".md")
_MOST_DRAFTS = 3  # more programs than this in one folder are likelier to be a class's
_SEVERAL = (
    "\"{folder}\" may hold several people's work: {names}. If each is a student's, add "
    '--layout "{inside}". If they are all one student\'s, add --layout "{whole}".'
)
_WHOSE = '"{folder}" may hold several people\'s work: {names}. Whose are they?'


class Entry(NamedTuple):
    """A file, or a folder with all that is in it."""

    depth: int
    files: list[Upload]

    @property
    def name(self) -> str:
        return self.files[0].parts[self.depth]

    @property
    def path(self) -> str:
        return "/".join(self.files[0].parts[: self.depth + 1])

    @property
    def is_file(self) -> bool:
        return len(self.files[0].parts) == self.depth + 1 and self.files[0].opener is not None

    @property
    def has_code(self) -> bool:
        return any(map(contents.is_code, self.files))

    @property
    def inside(self) -> list["Entry"]:
        return entries(self.files, self.depth + 1)


def entries(files: Sequence[Upload], depth: int = 0) -> list[Entry]:
    groups: dict[tuple[str, ...], list[Upload]] = defaultdict(list)
    for file in files:
        if len(file.parts) > depth:
            groups[file.parts[: depth + 1]].append(file)
    return [Entry(depth, group) for group in groups.values()]


def students_in(
    level: list[Entry], exercise: Exercise, class_folders: Collection[str] = ()
) -> Iterator[Entry]:
    """Each student's entry, given all that is in a class's folder.

    One late program in a folder looks like a student's folder, unless that is in `class_folders`.
    """
    level = _without_strays(level, exercise)
    with_code = [entry for entry in level if entry.has_code] or level
    only = with_code[0] if len(with_code) == 1 else None
    if only and (only.path in class_folders or encloses_class(only, exercise)):
        yield from students_in(only.inside, exercise, class_folders)
        return
    contained = [programs_in(entry, exercise) for entry in level]
    singles = [e for e, several in zip(level, contained, strict=True) if e.has_code and not several]
    for entry, programs in zip(level, contained, strict=True):
        authors = [_author(program, exercise) for program in programs]
        if len(set(authors)) > 1 and all(authors):
            if any(_may_be_a_class_of_one(each, exercise) for each in singles):
                raise _several(entry, programs)
            yield from students_in(entry.inside, exercise)
        elif all(authors) or (
            len(set(authors) - {""}) < 2 and _are_drafts(programs, entry, len(singles), exercise)
        ):
            yield entry
        else:
            raise _several(entry, programs)


def by_pattern(files: Sequence[Upload], pattern: str) -> list[Entry]:
    """The entries at NAME in a pattern such as `Period */NAME`."""
    wanted = pattern.split("/")
    fitting = [
        file
        for file in files
        if all(
            want in (STUDENT, part) or fnmatchcase(part, want)
            for part, want in zip(file.parts, wanted, strict=False)
        )
    ]
    return entries(fitting, wanted.index(STUDENT))


def owned(entry: Entry, name: str) -> list[Owned]:
    folder = "/".join(entry.files[0].parts[: entry.depth])
    has_versions = all(VERSION.fullmatch(each.name) for each in entry.inside if each.has_code)
    found = []
    for file in entry.files:
        parts = file.parts[entry.depth + 1 :] or [file.name]
        version = VERSION.fullmatch(parts[0]) if has_versions else None
        attempt = (int(version[1]),) if version else ()
        found.append(
            Owned(Student(name), file, entry.depth, parts, attempt=attempt, class_folder=folder)
        )
    return found


def programs_in(folder: Entry, exercise: Exercise) -> list[Entry]:
    """The files or subfolders that each hold a program, if there are several. Otherwise none."""
    if sum(map(contents.is_code, folder.files)) < 2:
        return []
    programs = [
        entry
        for entry in _work_in(folder, exercise)
        if any(contents.is_answer(exercise, file) for file in entry.files)
    ]
    return programs_in(programs[0], exercise) if len(programs) == 1 else programs


def encloses_class(folder: Entry, exercise: Exercise) -> bool:
    """Of the only folder with programs in it. A class of one is rare, so little evidence does."""
    inside = _work_in(folder, exercise)
    with_code = [entry for entry in inside if entry.has_code]
    if any(entry.name.lower() == exercise.program_name for entry in inside):
        programs = programs_in(folder, exercise)
        strangers = [each for each in programs if not is_nameless(each.name, exercise, folder.name)]
        if _has_clash(programs) or len(strangers) >= _MOST_DRAFTS:
            return True
        if strangers and not all(_author(each, exercise) for each in programs):
            raise _several(folder, programs)
        return False
    named = [entry for entry in inside if not is_nameless(entry.name, exercise, folder.name)]
    if len(with_code) > 1 or len(named) > (2 if with_code else 1):
        return True
    if len(named) == 2:  # a program and a document: two students', or one's
        raise _several(folder, named)
    return any(encloses_class(entry, exercise) for entry in with_code or inside)


def _are_drafts(programs: list[Entry], folder: Entry, singles: int, exercise: Exercise) -> bool:
    """Whether they are one student's, in a class where `singles` others have one program each.

    One must be named for the exercise or the student. There may be a second of any name, and more
    if the rest of the class bears out that this folder is a student's.
    """
    strangers = [
        each
        for each in programs
        if not (is_nameless(each.name, exercise, folder.name) or VERSION.fullmatch(each.name))
    ]
    if len(strangers) == len(programs):
        return False
    is_like_a_class = _has_clash(programs) or len(programs) > _MOST_DRAFTS + 1
    return len(programs if is_like_a_class else strangers) <= max(1, singles)


def _may_be_a_class_of_one(entry: Entry, exercise: Exercise) -> bool:
    """A folder whose name has nothing of its program's author."""
    words = _author(entry, exercise).split()
    return not entry.is_file and bool(words) and not any(w in entry.name.casefold() for w in words)


def _has_clash(level: list[Entry]) -> bool:
    return any(CLASH.search(stem(entry.name)) for entry in level)


def _author(entry: Entry, exercise: Exercise) -> str:
    files = filter(contents.is_python, entry.files)
    return max(
        (contents.content_of(exercise, each).author.casefold() for each in files), default=""
    )


def _work_in(folder: Entry, exercise: Exercise) -> list[Entry]:
    inside = entries(contents.without_helpers(folder.files), folder.depth + 1)
    return _without_strays(inside, exercise)


def _without_strays(level: list[Entry], exercise: Exercise) -> list[Entry]:
    """Less what is the teacher's: notes, a spreadsheet, the starter or a folder of marks."""
    # Among Classroom's robot(1).py and robot(2).py, an untouched robot.py is a student's.
    may_have_starter = len(level) > 1 and not _has_clash(level)
    return [
        entry
        for entry in level
        if not any(file.parts[entry.depth + 1 :] == ("journal.jsonl",) for file in entry.files)
        and not (entry.is_file and _is_note(entry.files[0], exercise))
        and not (may_have_starter and _is_starter(entry, exercise))
    ]


def _is_note(file: Upload, exercise: Exercise) -> bool:
    if contents.is_code(file):
        return False
    if file.has_ending(*_NEVER_WORK) or file.name == "index.html":
        return True
    try:
        return not contents.is_misnamed_program(exercise, file.name, contents.read_text(file))
    except InputError:
        return False  # a PDF may be a student's work, so it gets a row, which waits


def _is_starter(entry: Entry, exercise: Exercise) -> bool:
    if entry.name.lower() not in (exercise.id, exercise.program_name, "starter", "starter.py"):
        return False
    code = [contents.content_of(exercise, file) for file in entry.files if contents.is_code(file)]
    return all(c.text and not c.author and contents.is_blank(exercise, c.text) for c in code)


def _several(folder: Entry, authors: list[Entry]) -> Unclear:
    names = [f'"{author.name}"' for author in authors]
    fields = {
        "folder": "/".join(folder.files[0].parts[: authors[0].depth]),
        "names": listing(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} more"]),
        "inside": "*/" * authors[0].depth + STUDENT,
        "whole": "*/" * folder.depth + STUDENT,
    }
    layouts = {fields["inside"]: "Each is a student's", fields["whole"]: "All are one student's"}
    return Unclear(_SEVERAL.format(**fields), _WHOSE.format(**fields), layouts)
