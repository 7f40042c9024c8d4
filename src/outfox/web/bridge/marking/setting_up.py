"""Moves what the teacher has dropped in among a class's files."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from outfox import bundle, limits
from outfox.errors import InputError
from outfox.exercises import catalogue, handout
from outfox.exercises.assignment import carried
from outfox.exercises.exercise import ASSIGNMENT_FILE, CHECKS_FILE, Exercise
from outfox.marking import journal
from outfox.marking.refusals import Choice, Refusal
from outfox.marking.submissions import archives
from outfox.web.bridge import Json
from outfox.web.bridge.exercises.desk import exercise_named
from outfox.web.bridge.marking.kept_request import MARKS, SAVED_ASSIGNMENT, KeptRequest

# Folders of `incoming`, as is MARKS, and of the class.
_ASSIGNMENT, _WORK, _GRADEBOOK = "assignment", "work", "gradebook"

_NO_ASSIGNMENT = "Choose the assignment that this work is for."
_MARKS_FOR_WHAT = "Choose the assignment that these marks are for."
_NO_WORK = "Give the students' work, or a folder of marks."
_NO_TOML = "None of these is an assignment's .toml file, or the folder of an exercise."
_WHICH_TOML = "Which of these files is the assignment to mark?"
_NOT_MARKS = f"This is not a folder of marks, since it has no {journal.NAME}."
_SEVERAL_FOLDERS = "This holds several folders of marks. Open one at a time."
_HAS_MARKS = "This class has its marks already. Open that folder as a new class."
_MARKS_AS_WORK = "This is a folder of marks. Open it as one, and not as the students' work."


def take_in(root: Path, incoming: Path, assignment: str | None, choices: Json) -> None:
    """`choices` has fields of the request, and the "assignment_file" if there are several."""
    root.mkdir(parents=True, exist_ok=True)
    request, choices = KeptRequest.read(root), dict(choices)
    chosen_file = choices.pop("assignment_file", None)
    if (incoming / _ASSIGNMENT).exists():
        _unzip(incoming / _ASSIGNMENT)
        file = _assignment_in(incoming / _ASSIGNMENT, chosen_file)
        _move(incoming / _ASSIGNMENT, root / _ASSIGNMENT)
        request = replace(request, assignment=f"{_ASSIGNMENT}/{file}")
    elif assignment:
        request = replace(request, assignment=_copied(exercise_named(assignment), root))
    if (incoming / MARKS).exists():
        request = replace(request, name=request.name or _name_of(incoming / MARKS))
        _take_marks(incoming / MARKS, root / MARKS)
        if not request.assignment:
            request = replace(request, assignment=_copied(_saved_with(root / MARKS), root))
    if (incoming / _WORK).exists():
        name = request.name or _name_of(incoming / _WORK)
        request = replace(request, name=name, download=_take_work(incoming / _WORK, root))
        request = replace(request, layout=None, drop_absent=False, replace_marks=False)
    if (incoming / _GRADEBOOK).exists():
        [book] = _move(incoming / _GRADEBOOK, root / _GRADEBOOK).iterdir()
        path = book.relative_to(root).as_posix()
        request = replace(request, gradebook=path, column=None, replace_marks=False)
    if not request.assignment:
        raise InputError(_NO_ASSIGNMENT)
    if not (request.download or (root / MARKS).exists()):
        raise InputError(_NO_WORK)
    replace(request, **choices).write(root)


def _copied(exercise: Exercise, root: Path) -> str:
    """The class has its own copy, since the site or the link may change or go."""
    if not exercise.assignment_files:
        return exercise.id
    shutil.rmtree(root / _ASSIGNMENT, ignore_errors=True)
    handout.write_all(root / _ASSIGNMENT, exercise.assignment_files)
    return f"{_ASSIGNMENT}/{ASSIGNMENT_FILE}"


def _saved_with(marks: Path) -> Exercise:
    """The zip may be anyone's, so it is trusted no more than a link."""
    try:
        text = (marks / SAVED_ASSIGNMENT).read_text("utf-8", "replace")
        if (name := text.strip('"')) in catalogue.IDS:
            return catalogue.built_in(name)
        return carried.from_text(text, is_trusted=False)
    except (FileNotFoundError, InputError):
        raise InputError(_MARKS_FOR_WHAT) from None


def _unzip(dropped: Path) -> None:
    """An assignment that names other files is downloaded as a zip."""
    if _as_one(dropped).is_file():
        with _listed(dropped) as files:
            contents = _contents(files)
        handout.write_all(dropped, contents)


def _assignment_in(folder: Path, chosen: str | None) -> str:
    files = [each.path for each in archives.in_folder(folder) if each.has_ending(".toml")]
    if chosen in files:
        return chosen
    if not files:
        raise InputError(_NO_TOML)
    # An exercise's folder is marked by itself only if no assignment file could name it.
    likely = [path for path in files if Path(path).name != CHECKS_FILE] or files
    if len(likely) > 1:
        choice = Choice("assignmentFile", {path: path for path in likely})
        raise Refusal(_WHICH_TOML, in_page=_WHICH_TOML, choice=choice)
    return likely[0]


def _take_marks(dropped: Path, out: Path) -> None:
    if out.exists():
        raise InputError(_HAS_MARKS)
    with _listed(dropped) as files:
        _copy_marks(files, out)


@contextmanager
def _listed(dropped: Path) -> Iterator[list[archives.Upload]]:
    if (source := _as_one(dropped)).is_dir():
        yield archives.in_folder(source)
    else:
        with archives.open_zip(source, source.name) as archive:
            yield archives.in_zip(archive, source.name)


def _copy_marks(files: list[archives.Upload], out: Path) -> None:
    folders = [each.parts[:-1] for each in files if each.name == journal.NAME]
    if len(folders) != 1:
        raise InputError(_SEVERAL_FOLDERS if folders else _NOT_MARKS)
    handout.write_all(out, _contents(files, folders[0]))


def _contents(files: list[archives.Upload], folder: tuple[str, ...] = ()) -> dict[str, bytes]:
    depth = len(folder)
    return {
        "/".join(each.parts[depth:]): each.read(limits.CLASS_ZIP_BYTES, "a file")
        for each in files
        if each.opener and each.parts[:depth] == folder
    }


def _take_work(dropped: Path, root: Path) -> str:
    """The journal knows a download by its path, so the same one always gets the same path."""
    with _listed(dropped) as files:
        if any(each.path == journal.NAME for each in files):
            raise InputError(_MARKS_AS_WORK)
    digest = hashlib.sha256()
    for name, content in sorted(bundle.files_under(dropped).items()):
        digest.update(name.encode(errors="replace") + hashlib.sha256(content).digest())
    shutil.rmtree(root / _WORK, ignore_errors=True)
    folder = _move(dropped, root / _WORK / digest.hexdigest()[:16])
    return _as_one(folder).relative_to(root).as_posix()


def _as_one(dropped: Path) -> Path:
    """The one zip or folder that was dropped, or else the folder that has all the files."""
    first, *others = dropped.iterdir()
    return first if not others and (first.is_dir() or first.suffix.lower() == ".zip") else dropped


def _name_of(dropped: Path) -> str:
    return "" if (one := _as_one(dropped)) == dropped else one.name.removesuffix(".zip")


def _move(source: Path, target: Path) -> Path:
    shutil.rmtree(target, ignore_errors=True)
    target.parent.mkdir(exist_ok=True)
    return source.rename(target)
