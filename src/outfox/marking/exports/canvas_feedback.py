"""Feedback for Canvas's "Re-upload Submissions".

Canvas finds the student and their file by the first two numbers in an entry's name. It shows the
entry under that file's own name, so the feedback must be a file of the same kind.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import wrapped
from outfox.exercises.student_files import StudentFiles
from outfox.marking.exports import feedback, waiting
from outfox.marking.exports.problems import Problem, sorted_out, title_of
from outfox.marking.marks import Mark
from outfox.wording import count, listing, printable

_KINDS = (".py", ".ipynb", ".zip", ".txt")  # the likeliest to hold a program first
_WIDTH = 88
# Python looks for a `coding:` in the first two lines, so nobody else's text may stand there.
_OPENING = ["Feedback on your work", ""]
_CLOSING = "Your program follows. Delete the lines down to this one, and the line numbers will fit."


def upload_answered(mark: Mark) -> str | None:
    """The student's file that gets the feedback, by its name in the download."""
    uploads = [name for name in mark.student.canvas_files if _kind(name) in _KINDS]
    return min(
        reversed(uploads),
        key=lambda name: (not _is_program(name, mark), _KINDS.index(_kind(name))),
        default=None,
    )


def entry(
    exercise: Exercise, mark: Mark, upload: str, work: StudentFiles | None, page: Path
) -> tuple[str, bytes]:
    """A name and its contents. Canvas ignores a name whose last word starts with "link"."""
    kind = _kind(upload)
    name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", f"{upload[: -len(kind)]}_feedback{kind}")
    if kind == ".zip":
        return name, b"".join(feedback.zipped([("feedback.html", page.read_bytes())]))
    text = "\n\n".join(filter(None, _paragraphs(exercise, mark)))
    if kind == ".ipynb":
        return name, _notebook(_as_comments(text))
    if work and _is_program(upload, mark):
        return name, (_as_comments(f"{text}\n\n{_CLOSING}") + work.text).encode(errors="replace")
    return name, _as_comments(text).encode()


def _kind(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _is_program(upload: str, mark: Mark) -> bool:
    """Canvas numbers a second upload of one name, as in robot-1.py."""
    file = mark.marking.file
    return bool(file) and any(
        name.endswith(f"_{file}") for name in (upload, re.sub(r"-\d+(?=\.\w+$)", "", upload))
    )


def _paragraphs(exercise: Exercise, mark: Mark) -> Iterator[str]:
    checks = sorted_out(mark.result)
    total = "no mark yet" if mark.score is None else f"{mark.score:g} of {mark.max_score} points"
    yield f"{exercise.title}: {total}."
    yield waiting.to_student(mark) or mark.explanation
    yield mark.result.repair_note.text(_WIDTH) if mark.result.repair_note else ""
    yield mark.comment and f"From your teacher:\n{mark.comment}"
    yield from mark.marking.notes
    for number, problem in enumerate(checks.failed):
        yield _told("Also failed" if number else "Start with this", problem)
    yield from (_told("Could not be judged", problem) for problem in checks.undecided)
    yield from (note.text(_WIDTH) for note in checks.notes)
    if checks.to_do:
        yield f"Not started: {count(len(checks.to_do), 'check')}."


def _told(heading: str, problem: Problem) -> str:
    names = listing(map(title_of, problem.checks))
    places = [f"The same on {place}" for place in problem.other_places]
    return "\n".join([f"{heading}: {names}", problem.failure.text(_WIDTH), *places])


def _as_comments(text: str) -> str:
    lines = [*_OPENING, *wrapped(printable(text), _WIDTH).splitlines()]
    return "".join(f"# {line}".rstrip() + "\n" for line in lines)


def _notebook(comments: str) -> bytes:
    cell = {"cell_type": "raw", "metadata": {}, "source": comments}
    fields = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(fields).encode()
