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
from outfox.marking.exports.gradebook import comments
from outfox.marking.exports.gradebook.book import Gradebook
from outfox.marking.exports.sheets import number
from outfox.marking.marks import Mark

COLUMN = "gradebook column"  # under which the journal remembers the column's id
_EXPORTS = "gradebook exports"


class History(NamedTuple):
    """What earlier runs in this folder did."""

    remembered: Mapping[str, Any] = {}
    # By label: each share of the maximum given, if a journal filled a gradebook and kept no cells.
    shares: Mapping[str, Sequence[float]] | None = None


@dataclass
class Filled:
    """The file, and whom the teacher should look at before uploading it."""

    text: str = ""
    written: int = 0
    unmatched: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)  # in the gradebook, with no work and no mark
    kept: list[str] = field(default_factory=list)  # excused or locked
    changed: list[str] = field(default_factory=list)  # marked by a person
    in_doubt: list[str] = field(default_factory=list)  # adjusted under another maximum
    replaced: list[str] = field(default_factory=list)  # each with the old mark
    overwritten: list[str] = field(default_factory=list)  # whose comment may have had additions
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
            history.remembered.get(COLUMN) != self._format.column_id
            and history.shares is None
            and not any(self._old_comment(row).has_ours for row in book.rows[1:])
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
        for mark, places in zip(marks, book.places(students), strict=True):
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
        filled, most = self._filled, mark.result.max_score
        grade, old = self._book.spelled(mark.score / most, most), row[self._format.column].strip()
        is_other = bool(old) and number(old) != number(grade)
        if self._format.status(row).is_locked:
            filled.kept.append(f"{name} (locked)")
            return None
        if old.upper() in ("EX", "N/A"):
            filled.kept.append(f"{name} ({old})")
            if old.upper() == "EX":
                self._remember_theirs(row, old)
            return None
        if mark.adjustment.was_out_of:
            filled.in_doubt.append(name)
            return None
        is_theirs = is_other and not self._is_ours(row, mark)
        theirs = old if is_theirs else self._last(row).get("theirs")
        if theirs and not self._may_replace(row, mark, grade):
            where = "" if theirs == old else " in another export"
            filled.changed.append(f"{name} ({theirs}{where}, not {grade})")
            if not (mark.has_no_program and number(theirs) == 0):  # that awaits a program
                self._remember_theirs(row, theirs)
            return None
        if is_other:
            filled.replaced.append(f"{name} ({old} becomes {grade})")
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
            new[self._format.comment_column] = self._new_comment(row, mark, name)
        return new

    def _new_comment(self, row: Row, mark: Mark, name: str) -> str:
        old, to_remember = self._old_comment(row), self._filled.to_remember
        to_remember[self._key(row, "comment")] = comments.gist(comments.written(mark))
        # All are kept, since we cannot know which of our files were uploaded.
        added, additions = comments.addition(old, mark), self._additions(row)
        if added and added not in additions:
            to_remember[self._key(row, "additions")] = [*additions, added]
        if old.is_unsure:
            self._filled.overwritten.append(name)
        return comments.renewed(old, mark)

    def _remember_theirs(self, row: Row, grade: str) -> None:
        entry = {**self._last(row), "export": None, "theirs": grade}
        self._filled.to_remember[self._key(row, "mark")] = entry

    def _is_ours(self, row: Row, mark: Mark) -> bool:
        """Whether we put the row's mark there. Only our latest counts: a teacher may go back."""
        old = number(row[self._format.column])
        last = self._last(row)
        shares = [self._old_comment(row).share]
        if not last:
            shares += (self._history.shares or {}).get(mark.label, [])
        most = mark.result.max_score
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
        has_no_mark = not last and mark.label not in (self._history.shares or {})
        is_new_work = has_no_mark and (mark.late or not self._is_first)
        is_zero = number(row[self._format.column]) == 0
        return is_zero and is_new_work and not self._old_comment(row).has_ours

    def _last(self, row: Row) -> Mapping[str, Any]:
        entry: Mapping[str, Any] = self._history.remembered.get(self._key(row, "mark"), {})
        return entry

    def _old_comment(self, row: Row) -> comments.OldComment:
        column = self._format.comment_column
        remembered = self._history.remembered.get(self._key(row, "comment"), "")
        cell = "" if column is None else row[column]
        return comments.parted(cell, remembered, self._additions(row))

    def _additions(self, row: Row) -> list[list[str]]:
        return list(self._history.remembered.get(self._key(row, "additions"), []))

    def _key(self, row: Row, what: str) -> str:
        student = self._format.id_in(row) or self._format.name_in(row)
        return f"gradebook {what} {self._format.column_id} {student}"

    def _name(self, row: Row) -> str:
        return self._book.name_in(row) or f"Participant {self._format.id_in(row)}"
