"""The file that goes back to a course site, and what the teacher should know before it does."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from outfox.exercises.exercise import Exercise
from outfox.exercises.results import Result
from outfox.marking.exports.folder import GRADES_JSON
from outfox.marking.exports.gradebook.book import Gradebook
from outfox.marking.exports.gradebook.fill import COLUMN, History, fill
from outfox.marking.journal import Journal, remembered_in
from outfox.marking.marks import Mark
from outfox.marking.notices import Kind, Notice

FILE = "gradebook.csv"


def read(path: Path, exercise: Exercise, column: str | None, out: Path) -> Gradebook:
    return Gradebook(path, exercise, column, filled_before=remembered_in(out).get(COLUMN))


def history(journal: Journal) -> History:
    """Ask before this run's grades.json is written."""
    results = {label: list(earlier) for label, earlier in journal.results.items()}
    kept_no_cells = journal.has_written(FILE) and COLUMN not in journal.remembered
    if kept_no_cells:  # then only grades.json has what was entered for those with no program
        with suppress(OSError):
            for student in json.loads((journal.folder / GRADES_JSON).read_bytes())["students"]:
                if student["file"] is None:
                    results.setdefault(student["student"], []).append(Result.from_stored(student))
    return History(journal.remembered, results, kept_no_cells)


def write(
    journal: Journal, book: Gradebook, marks: Sequence[Mark], history: History, replace: bool
) -> list[Notice]:
    filled = fill(book, marks, history, replace)
    journal.remember(filled.to_remember)
    site = book.site.title()
    file = {
        "path": journal.write(FILE, [filled.text]),
        "site": site,
        "number": filled.written,
        "column": book.column_name,
    }
    notices = [
        Kind.UPLOAD_OUT_OF(**file, maximum=book.maximum) if book.maximum else Kind.UPLOAD(**file),
        *Kind.LEFT_BLANK.if_any(students=filled.absent),
        *Kind.NOT_IN_GRADEBOOK.if_any(students=filled.unmatched),
        *Kind.EXCUSED_OR_LOCKED.if_any(rows=filled.kept),
        *Kind.UNDER_OLD_MAXIMUM.if_any(students=filled.in_doubt),
        *Kind.CHANGED_ON_SITE.if_any(site=site, rows=filled.changed),
        *Kind.REPLACED.if_any(rows=filled.replaced),
        *Kind.COMMENT_KEPT.if_any(students=filled.comment_kept),
    ]
    if filled.changed:
        notices.append(Kind.HOW_TO_REPLACE(site=site))
    if filled.is_old_export:
        notices.append(Kind.OLD_EXPORT(site=site))
    return notices


def withdraw(journal: Journal) -> list[Notice]:
    """A file from an earlier run may hold other marks than this run's, and look as new."""
    path = journal.folder / FILE
    if journal.remove(FILE):
        return [Kind.UPLOAD_REMOVED(path=path)]
    if journal.has_written(FILE) and path.exists():
        return [Kind.UPLOAD_OUT_OF_DATE(path=path)]
    return []
