"""Finds the program among the files that a student handed in, whatever they called it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.exercises.student_files import StudentFiles, gathered
from outfox.marking.submissions import archives
from outfox.marking.submissions.archives import Upload
from outfox.marking.submissions.contents import is_python
from outfox.runner.outline import outline_of
from outfox.wording import listing, shortened

_KIND = "a program"
_NESTED_ZIP_BYTES = 32 * limits.MB
_MOST_FILES_READ = 50
_PUT_AWAY = re.compile(r"(?i)(?<![a-z])(old|older|backups?|archive|previous|drafts?)(?![a-z])")
# Canvas adds -1 or a UUID to a name that it has seen before, and browsers add " (1)".
_AGAIN = re.compile(r"(?:-(\d{1,3})| ?\((\d{1,3})\)|-[0-9a-f]{8}(?:-[0-9a-f]{4,12}){4})(?=\.\w+$)")


def chosen(exercise: Exercise, files: Sequence[Upload]) -> StudentFiles:
    """The likeliest program. Raises InputError, with the reason, if there is none."""
    texts: dict[Upload, str] = {}
    problems: list[InputError] = []
    candidates = sorted(_latest(list(_unzipped(files, problems))), key=_unlike_a_program)
    for file in candidates[:_MOST_FILES_READ]:
        try:
            texts[file] = _text(file)
        except InputError as problem:
            problems.append(problem)
    programs = [file for file in texts if is_python(file) or _written(exercise, texts[file])]
    if not programs:
        raise problems[0] if problems else InputError(_no_program(files))

    works = {file: _with_helpers(file, texts) for file in programs}
    best = max(reversed(programs), key=lambda file: _merit(exercise, file, works[file]))
    others = {
        file.path
        for file in (*files, *programs)
        if is_python(file) and file != best and not _is_helper(file, works[best])
    }
    note = f"Marked {best.path}, not {shortened(listing(sorted(others), 'or'), 200)}."
    return works[best]._replace(notes=(note,) if others else ())


def if_any(exercise: Exercise, files: Sequence[Upload]) -> StudentFiles | None:
    try:
        return chosen(exercise, files)
    except InputError:
        return None


def _is_helper(file: Upload, work: StudentFiles) -> bool:
    return any(path.rpartition("/")[2] == _first_name(file) for path in work.helpers)


def _with_helpers(program: Upload, texts: Mapping[Upload, str]) -> StudentFiles:
    folder = program.parts[:-1]
    below = {
        "/".join([*file.parts[len(folder) : -1], _first_name(file)]): text
        for file, text in texts.items()
        if file.parts[: len(folder)] == folder and file != program
    }
    beside = [path for path in below if "/" not in path]
    return gathered(program.name, texts[program], beside, below.get)


def _merit(exercise: Exercise, file: Upload, work: StudentFiles) -> tuple[int, ...]:
    """Best is a file with some work in it and the handout's name, and not put away in a folder."""
    written = _written(exercise, work.whole_text)
    is_named = _first_name(file).lower() == exercise.program_name
    is_test = "test" in file.name.lower().replace("latest", "")
    is_put_away = any(map(_PUT_AWAY.search, file.parts[:-1]))
    return (
        written > 0,
        is_python(file),
        not is_put_away,
        is_named,
        -len(file.parts) if is_named else 0,
        written,
        not is_test,
        len(work.helpers),
        -len(file.parts),
    )


def _unzipped(files: Sequence[Upload], problems: list[InputError]) -> Iterator[Upload]:
    """Students often zip their folder. A zip inside that zip is not opened."""
    for file in files:
        if not file.name.lower().endswith(".zip"):
            yield file
            continue
        try:
            archive = archives.open_zip(file.read(_NESTED_ZIP_BYTES, "a student's zip"), file.name)
            inside = [each for each in archives.in_zip(archive, file.name) if each.opener]
        except InputError as problem:
            problems.append(problem)
        else:
            yield from (replace(each, parts=file.parts + each.parts) for each in inside)


def _latest(files: list[Upload]) -> list[Upload]:
    """Of several uploads of one file, only the last."""

    def attempt(file: Upload) -> int:
        again = _AGAIN.search(file.name)
        return int(again[1] or again[2] or 1000) if again else 0

    latest = {(*file.parts[:-1], _first_name(file)): file for file in sorted(files, key=attempt)}
    kept = set(latest.values())
    return [file for file in files if file in kept]


def _first_name(file: Upload) -> str:
    return _AGAIN.sub("", file.name)


def _unlike_a_program(file: Upload) -> tuple[bool, int]:
    return not is_python(file), len(file.parts)


def _text(file: Upload) -> str:
    return textfile.decode(file.read(limits.PROGRAM_BYTES, _KIND), file.name).text


def _written(exercise: Exercise, text: str) -> int:
    return len(outline_of(text).written(exercise.functions))


def _no_program(files: Sequence[Upload]) -> str:
    if not files:
        return "No file was handed in."
    names = shortened(listing(file.name for file in files), 200)
    return f"No Python program was handed in, only {names}. Hand in a file that ends in .py."
