"""Finds the program among the files that a student handed in, whatever they called it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from outfox import limits
from outfox.errors import InputError
from outfox.exercises import hand_in
from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure, Undecided
from outfox.exercises.hand_in import Content, NoProgramError
from outfox.exercises.student_files import StudentFiles
from outfox.marking.submissions import archives, contents
from outfox.marking.submissions.archives import Upload
from outfox.marking.submissions.file_names import stem
from outfox.runner.outline import outline_of
from outfox.wording import listing, shortened

_MOST_FILES_READ = 50
_TOO_MANY = (
    f"outfox reads {_MOST_FILES_READ} of a student's files, and found no work in those. "
    "Hand in only the program and what it needs."
)
_PUT_AWAY = re.compile(r"(?i)(?<![a-z])(old|older|backups?|archive|previous|drafts?)(?![a-z])")
# Canvas adds -1 or a UUID to a name that it has seen before, and browsers add " (1)".
_AGAIN = re.compile(
    r"(?:-(\d{1,3})| ?\((\d{1,3})\)|-[0-9a-f]{8}(?:-[0-9a-f]{4,12}){4})(?=(?:\.\w+)+$)"
)


class _Candidate(NamedTuple):
    file: Upload
    work: StudentFiles
    written: int  # how many of the exercise's functions
    is_blank: bool


def chosen(exercise: Exercise, files: Sequence[Upload]) -> StudentFiles:
    """The likeliest program.

    Raises InputError if there is none, and Undecided if it may be in a file that cannot be read.
    """
    found, texts, problems = _read(exercise, files)
    candidates = [
        _candidate(exercise, file, content, texts)
        for file, content in found.items()
        if contents.is_python(file)
        or contents.is_misnamed_program(exercise, file.name, content.text)
    ]
    best = max(reversed(_latest(candidates)), key=lambda c: _merit(exercise, c), default=None)
    for file, problem in problems.items():
        may_be_the_program = best and not best.written and contents.is_code(file)
        if not best or best.is_blank or may_be_the_program:
            raise Undecided(Failure(cause=str(problem)))
    if not best:
        raise NoProgramError(_no_program(files))
    for file, content in found.items():
        if content.doubt and best.is_blank:
            raise Undecided(Failure(cause=str(InputError(content.doubt, file.name))))
    hand_in.require_program(exercise, best.file.name, found[best.file])
    helpers = {path.rpartition("/")[2] for path in best.work.helpers}
    others = {
        file.path
        for file in [*(each.file for each in candidates), *filter(contents.is_code, problems)]
        if file != best.file and _first_name(file.name) not in helpers
    }
    note = f"Marked {best.file.path}, not {shortened(listing(sorted(others), 'or'), 200)}."
    notes = note if others else "", found[best.file].note
    return best.work._replace(notes=tuple(filter(None, notes)))


def if_any(exercise: Exercise, files: Sequence[Upload]) -> StudentFiles | None:
    try:
        return chosen(exercise, files)
    except (InputError, Undecided):
        return None


def author(exercise: Exercise, files: Sequence[Upload]) -> str:
    """The name that these files give, or nothing if they give none or disagree."""
    names = {content.author for content in _read(exercise, files)[0].values()} - {""}
    return min(names) if len({name.casefold() for name in names}) == 1 else ""


def _read(
    exercise: Exercise, files: Sequence[Upload]
) -> tuple[dict[Upload, Content], dict[Upload, str], dict[Upload, InputError]]:
    """The program that each file would be, its text, and why the others cannot be read."""
    found: dict[Upload, Content] = {}
    texts: dict[Upload, str] = {}
    problems: dict[Upload, InputError] = {}
    unzipped = list(_unzipped(files, problems))
    likeliest_first = sorted(unzipped, key=lambda f: (not contents.is_code(f), len(f.parts)))
    for file in likeliest_first[:_MOST_FILES_READ]:
        try:
            text = contents.read_text(file)
            found[file] = hand_in.content_of(exercise, file.name, text)
        except InputError as problem:
            problems[file] = problem
        else:
            texts[file] = text if len(text) <= limits.PROGRAM_BYTES else ""
    for file in likeliest_first[_MOST_FILES_READ:][:1]:
        problems[file] = InputError(_TOO_MANY)
    return found, texts, problems


def _unzipped(files: Sequence[Upload], problems: dict[Upload, InputError]) -> Iterator[Upload]:
    """Students often zip their folder. A zip inside that zip is not opened."""
    for file in files:
        if not contents.is_zip(file):
            yield file
            continue
        try:
            inside = archives.inside(file, limits.STUDENT_ZIP_BYTES, "a student's zip", file.parts)
        except InputError as problem:
            problems[file] = problem
        else:
            yield from (each for each in inside if each.opener)


def _candidate(
    exercise: Exercise, program: Upload, content: Content, texts: Mapping[Upload, str]
) -> _Candidate:
    folder = program.parts[:-1]
    below = {
        "/".join(file.parts[len(folder) :]): texts[file]
        for file in sorted(texts, key=_attempt)
        if file.parts[: len(folder)] == folder and file != program
    }
    # A file keeps its own name, and stands in for one without the number. No import can name
    # a numbered module, so that is always a later upload.
    for path, text in list(below.items()):
        first = _first_name(path)
        if path.endswith(".py") or not any(file.parts == (*folder, first) for file in texts):
            below[first] = text

    def names_in(above: str) -> set[str]:
        return {path.removeprefix(above).split("/")[0] for path in below if path.startswith(above)}

    beside = [path for path in below if "/" not in path]
    work = hand_in.with_its_files(
        content, beside, lambda path: below.get(hand_in.as_on_windows(path, names_in))
    )
    written = len(outline_of(work.whole_text).written(exercise.functions))
    return _Candidate(program, work, written, contents.is_blank(exercise, work.whole_text))


def _latest(candidates: list[_Candidate]) -> list[_Candidate]:
    """Of several uploads of one program, the last that has work in it."""
    in_order = sorted(candidates, key=lambda each: (not each.is_blank, _attempt(each.file)))
    latest = {tuple(map(_first_name, each.file.parts)): each.file for each in in_order}
    return [each for each in candidates if each.file in latest.values()]


def _attempt(file: Upload) -> list[int]:
    numbered = map(_AGAIN.search, file.parts)
    return [int(again[1] or again[2] or 1000) if again else 0 for again in numbered]


def _first_name(name: str) -> str:
    return _AGAIN.sub("", name)


def _merit(exercise: Exercise, candidate: _Candidate) -> tuple[object, ...]:
    """Best is a file with some work in it and the handout's name, and not put away in a folder."""
    file = candidate.file
    is_named = stem(_first_name(file.name)).lower() == stem(exercise.program_name)
    return (
        candidate.written > 0,
        not candidate.is_blank,
        not any(map(_PUT_AWAY.search, file.parts[:-1])),
        is_named,
        -len(file.parts) if is_named else 0,
        _attempt(file) if is_named else [],
        contents.is_python(file),
        candidate.written,
        "test" not in file.name.lower().replace("latest", ""),
        len(candidate.work.helpers),
        -len(file.parts),
        file.has_ending(".py"),
    )


def _no_program(files: Sequence[Upload]) -> str:
    if not files:
        return "No file was handed in."
    names = shortened(listing(file.name for file in files), 200)
    return f"No Python program was handed in, only {names}. Hand in a file that ends in .py."
