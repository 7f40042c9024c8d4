"""Makes the file to upload: the rows that we marked, less those that a teacher has marked since.

The journal remembers what we entered. If a later export shows anything else, a person put it there.
It remembers that too, since an export does not say how old it is, and an older one would hide it.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from outfox.csvfile import Row
from outfox.exercises.results import Result
from outfox.marking.exports.gradebook import comments
from outfox.marking.exports.gradebook.book import Gradebook
from outfox.marking.exports.sheets import number
from outfox.marking.marks import Mark, Marking
from outfox.marking.notices import Kind, Notice

COLUMN = "gradebook column"  # under which the journal remembers the column's id
_EXPORTS = "gradebook exports"


class History(NamedTuple):
    """What earlier runs in this folder did."""

    remembered: Mapping[str, Any] = {}
    results: Mapping[str, Sequence[Result]] = {}  # that each student has had, by label
    kept_no_cells: bool = False  # the first release filled a gradebook, and remembered no cell


@dataclass
class Filled:
    """The file, and whom the teacher should look at before uploading it."""

    text: str = ""
    written: int = 0
    unmatched: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)  # in the gradebook, with no work and no mark
    kept: list[Notice] = field(default_factory=list)  # excused or locked
    changed: list[Notice] = field(default_factory=list)  # marked by a person
    in_doubt: list[str] = field(default_factory=list)  # adjusted under another maximum
    replaced: list[Notice] = field(default_factory=list)  # each with the old mark
    comment_kept: list[str] = field(default_factory=list)  # beside a mark that is replaced
    is_old_export: bool = False  # an earlier run had the same one
    to_remember: dict[str, Any] = field(default_factory=dict)


def fill(book: Gradebook, marks: Sequence[Mark], history: History, replace: bool = False) -> Filled:
    """With `replace`, the teacher has asked for our marks in place of those that a person gave."""
    return _Filling(book, history, replace).of(marks)


class _Filling:
    def __init__(self, book: Gradebook, history: History, replace: bool) -> None:
        self._book, self._format, self._history = book, book.format, history
        self._replace = replace
        self._export = hashlib.sha256(json.dumps(book.rows).encode()).hexdigest()[:16]
        self._is_first = (
            history.remembered.get(COLUMN) != self._format.column_id and not history.kept_no_cells
        )
        exports = history.remembered.get(_EXPORTS, [])
        self._filled = Filled(
            is_old_export=self._export in exports,
            to_remember={
                COLUMN: self._format.column_id,
                _EXPORTS: sorted({*exports, self._export}),
            },
        )

    def of(self, marks: Sequence[Mark]) -> Filled:
        book, filled = self._book, self._filled
        students = [mark.student for mark in marks]
        marked: dict[int, Row] = {}
        placed = list(zip(marks, book.places(students), strict=True))
        self._is_first = self._is_first and not any(
            self._old_comment(book.rows[place], mark).has_ours
            for mark, places in placed
            for place in places
        )
        for mark, places in placed:
            if not places:
                filled.unmatched.append(mark.name)
            for place in places:
                name = self._name(book.rows[place]) if len(places) > 1 else mark.name
                if row := self._entered(book.rows[place], mark, name):
                    marked[place] = row
        blank = (row for row in book.unclaimed(students) if not row[self._format.column].strip())
        filled.absent = list(map(self._name, blank))
        filled.written = len(marked)
        rows = self._format.to_upload([marked[place] for place in sorted(marked)])
        filled.text = book.sheet.text_with(rows)
        return filled

    def _entered(self, row: Row, mark: Mark, name: str) -> Row | None:
        """The row with this mark in it, or None if it must stay as it is."""
        if mark.score is None:
            return None
        filled, most = self._filled, mark.max_score
        grade, old = self._book.spelled(mark.score / most, most), row[self._format.column].strip()
        is_other = bool(old) and number(old) != number(grade)
        if self._format.status(row).is_locked:
            filled.kept.append(Kind.ROW_LOCKED(student=name))
            return None
        if old.upper() in ("EX", "N/A"):
            filled.kept.append(Kind.ROW_EXCUSED(student=name, old=old))
            if old.upper() == "EX":
                self._remember_theirs(row, old)
            return None
        if mark.adjustment.was_out_of:
            filled.in_doubt.append(name)
            return None
        is_theirs = is_other and not self._is_ours(row, mark)
        theirs = old if is_theirs else self._last(row).get("theirs")
        if theirs and not self._may_replace(row, mark, grade):
            kind = Kind.ROW_CHANGED if theirs == old else Kind.ROW_CHANGED_IN_OTHER_EXPORT
            filled.changed.append(kind(student=name, old=theirs, new=grade))
            if not (mark.has_no_program and number(theirs) == 0):  # that awaits a program
                self._remember_theirs(row, theirs)
            return None
        if is_other:
            filled.replaced.append(Kind.ROW_REPLACED(student=name, old=old, new=grade))
            if self._old_comment(row, mark).is_all_teachers:
                filled.comment_kept.append(name)
        on_request = bool(theirs) and (mark.adjusted or self._replace)
        if self._last(row).get("export") == self._export:  # then `theirs` may be our earlier mark
            on_request = self._last(row).get("on_request", False)
        filled.to_remember[self._key(row, "mark")] = {
            "grade": number(grade),
            "adjusted": mark.adjusted,
            "export": self._export,
            "on_request": on_request,
        }
        new = list(row)
        new[self._format.column] = grade
        if self._format.comment_column is not None:
            new[self._format.comment_column] = self._new_comment(row, mark)
        return new

    def _new_comment(self, row: Row, mark: Mark) -> str:
        """All that we offer is remembered, since we cannot know which files were uploaded."""
        old, to_remember = self._old_comment(row, mark), self._filled.to_remember
        if not old.is_all_teachers:
            ours = comments.known(mark, was_offered=True)
            offered = {each.gist: each.share for each in self._offered_comments(row)}
            to_remember[self._key(row, "comments")] = offered | {ours.gist: ours.share}
        added, additions = comments.addition(old, mark), self._additions(row)
        if added and added not in additions:
            to_remember[self._key(row, "additions")] = [*additions, added]
        return comments.renewed(old, mark)

    def _remember_theirs(self, row: Row, grade: str) -> None:
        entry = {**self._last(row), "export": None, "theirs": grade}
        self._filled.to_remember[self._key(row, "mark")] = entry

    def _is_ours(self, row: Row, mark: Mark) -> bool:
        """Whether we put the row's mark there. Only our latest counts: a teacher may go back."""
        old = number(row[self._format.column])
        last = self._last(row)
        shares = [self._old_comment(row, mark).share]
        if not last:
            shares += [
                each.score / (each.max_score or 1) for each in self._entered_by_first_release(mark)
            ]
        most = mark.max_score
        ours = [number(self._book.spelled(share, most)) for share in shares if share is not None]
        return old is not None and old in [*ours, last.get("grade")]

    def _may_replace(self, row: Row, mark: Mark, grade: str) -> bool:
        """Of a mark that a person gave."""
        last = self._last(row)
        # As we did when we last saw this very file, unless the teacher has stopped asking for it.
        if last.get("export") == self._export and (mark.adjusted or not last.get("on_request")):
            return True
        # An adjustment does, unless they have seen this one on the site, and changed it.
        if mark.adjusted and (not last.get("adjusted") or last.get("grade") != number(grade)):
            return True
        if mark.has_no_program:  # only a person can have marked a Word file
            return False
        if self._replace:
            return True
        # A 0 stands for missing work only if the work came after it.
        has_no_mark = not last and not self._entered_by_first_release(mark)
        is_new_work = has_no_mark and (mark.late or not self._is_first)
        is_zero = number(row[self._format.column]) == 0
        return is_zero and is_new_work and not self._old_comment(row, mark).has_ours

    def _last(self, row: Row) -> Mapping[str, Any]:
        entry: Mapping[str, Any] = self._history.remembered.get(self._key(row, "mark"), {})
        return entry

    def _entered_by_first_release(self, mark: Mark) -> Sequence[Result]:
        return self._history.results.get(mark.label, []) if self._history.kept_no_cells else []

    def _old_comment(self, row: Row, mark: Mark) -> comments.OldComment:
        column = self._format.comment_column
        if column is None or not row[column].strip():
            return comments.OldComment("")
        # The first release remembered no comments, and another folder may have had this work.
        results = self._history.results.get(mark.label, [])
        earlier = [Mark(mark.label, mark.student, False, Marking(each, "")) for each in results]
        likely = [
            comments.known(each, was_offered=self._history.kept_no_cells)
            for each in [mark, *earlier]
            if each.score is not None
        ]
        known = [*likely, *self._offered_comments(row)]
        return comments.parted(row[column], known, self._additions(row))

    def _offered_comments(self, row: Row) -> list[comments.Known]:
        remembered = self._history.remembered
        shares = remembered.get(self._key(row, "comments"), {})
        if last := remembered.get(self._key(row, "comment")):  # all that the second release kept
            shares = {last: None} | shares
        return [comments.Known(gist, share) for gist, share in shares.items()]

    def _additions(self, row: Row) -> list[list[str]]:
        return list(self._history.remembered.get(self._key(row, "additions"), []))

    def _key(self, row: Row, what: str) -> str:
        student = self._format.id_in(row) or self._format.name_in(row)
        return f"gradebook {what} {self._format.column_id} {student}"

    def _name(self, row: Row) -> str:
        return self._book.name_in(row) or f"Participant {self._format.id_in(row)}"
