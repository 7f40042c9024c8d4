"""The file that goes back to a course site, and what the teacher should know before it does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from outfox.csvfile import Row
from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.marking.exports.gradebook import comments
from outfox.marking.exports.gradebook.book import Gradebook
from outfox.marking.exports.gradebook.merge import Action, Memory, last_upload, merge
from outfox.marking.exports.sheets import number
from outfox.marking.journal import Journal, digest_of
from outfox.marking.marks import Mark
from outfox.marking.notices import Kind, Notice

FILE = "gradebook.csv"
# Under which the journal remembers the column's id, and a digest of the export for each file.
COLUMN, _EXPORTS = "gradebook column", "gradebook exports"
FIRST_RELEASE = "gradebook offers of 0.1"  # by label: the share of the maximum, and the comment

_OUR_OWN = "This is the file that outfox writes. Give an export from your site, in another place."


def read(
    path: Path, exercise: Exercise, column: str | None, out: Path, facts: dict[str, Any]
) -> Gradebook:
    if path.resolve() == (out / FILE).resolve():
        raise InputError(_OUR_OWN, str(path))
    return Gradebook(path, exercise, column, filled_before=facts.get(COLUMN))


def withdraw(journal: Journal) -> list[Notice]:
    """A file from an earlier run may hold other marks than this run's, and look as new."""
    path = journal.folder / FILE
    if journal.remove(FILE):
        return [Kind.UPLOAD_REMOVED(path=path)]
    if journal.has_written(FILE) and path.exists():
        return [Kind.UPLOAD_OUT_OF_DATE(path=path)]
    return []


def write(journal: Journal, book: Gradebook, marks: Sequence[Mark], replace: bool) -> list[Notice]:
    """With `replace`, the teacher has asked for our marks in place of those that a person gave."""
    upload = _Upload(journal.remembered, book, marks, replace)
    journal.remember(upload.facts)  # first, as we must know every mark that may reach the site
    path = journal.write(FILE, [book.sheet.text_with(book.format.to_upload(upload.rows))])
    return list(upload.notices(path))


class _Upload:
    def __init__(
        self, remembered: dict[str, Any], book: Gradebook, marks: Sequence[Mark], replace: bool
    ) -> None:
        self._remembered, self._book, self._replace = remembered, book, replace
        self._site = book.site.title()
        self._listed: dict[Kind, list[object]] = defaultdict(list)
        exports, export = remembered.get(_EXPORTS, []), digest_of(book.rows)[:16]
        self._is_old_export, self._file = export in exports, len(exports) + 1
        self.facts: dict[str, Any] = {COLUMN: book.format.column_id, _EXPORTS: [*exports, export]}

        students = [mark.student for mark in marks]
        cells = []
        for mark, places in zip(marks, book.places(students), strict=True):
            if not places and mark.score is not None:
                self._listed[Kind.NOT_IN_GRADEBOOK].append(mark.name)
            cells += [(book.rows[place], mark, place) for place in places]
        blank = (row for row in book.unclaimed(students) if not book.shown(row).text)
        self._listed[Kind.LEFT_BLANK] += map(book.called, blank)
        self._uploaded = last_upload((self._memory(r, m), book.shown(r)) for r, m, _ in cells)
        entered = (self._entered(row, mark) for row, mark, _ in sorted(cells, key=lambda c: c[2]))
        self.rows = [row for row in entered if row]

    def notices(self, path: Path) -> Iterator[Notice]:
        book, site = self._book, self._site
        marks = sum(bool(row[book.format.column]) for row in self.rows)
        file = {"path": path, "site": site, "number": marks, "column": book.column_name}
        if not self.rows:
            yield Kind.NOTHING_TO_UPLOAD(site=site)
        elif book.maximum:
            yield Kind.UPLOAD_OUT_OF(**file, maximum=book.maximum)
        else:
            yield Kind.UPLOAD(**file)
        yield from (kind(site=site, rows=rows) for kind in Kind if (rows := self._listed[kind]))
        if self._listed[Kind.CHANGED_ON_SITE] or self._listed[Kind.LOWER_ON_CANVAS]:
            yield Kind.HOW_TO_REPLACE(site=site)
        if self._is_old_export:
            yield Kind.OLD_EXPORT(site=site)

    def _entered(self, row: Row, mark: Mark) -> Row | None:
        """The row to upload, if there is anything in it to change."""
        book, cell, name = self._book, self._book.shown(row), self._book.called(row)
        memory = self._memory(row, mark).after_upload(self._uploaded)
        memory = memory.seeing(cell._replace(text="") if cell.text.upper() == "N/A" else cell)
        memory = memory.with_score(mark.adjustment.score)
        if mark.marking.file or memory.offers or number(cell.text) != 0:  # or it awaits a program
            self.facts[self._key(row, "cell")] = asdict(memory)
        if (grade := self._grade_to_offer(row, mark)) is None:
            return None

        # Only a person can have marked work that has no program.
        action = merge(memory, cell, grade, self._replace and not mark.has_no_program)
        change = {"student": name, "old": cell.text, "new": book.spelled(grade)}
        if book.site == "canvas" and mark.points_off and not mark.adjusted:
            self._listed[Kind.CHARGED_TWICE].append(name)
        if action is Action.CONFLICT:
            self._list_conflict(mark, memory, change)
            return None
        new = list(row)
        new[book.format.column] = change["new"] if action is Action.WRITE else ""
        is_replaced = action is Action.WRITE and bool(cell.text) and not cell.shows(grade)
        has_new_comment = self._renew_comment(new, mark, is_replaced)
        if action is Action.KEEP:
            return new if has_new_comment else None
        self.facts[self._key(row, "cell")] = asdict(memory.offering(grade, self._file))
        if is_replaced:
            self._listed[Kind.REPLACED].append(Kind.ROW_REPLACED(**change))
        if book.site == "moodle" and grade == 0:
            self._listed[Kind.MOODLE_MAY_SKIP].append(name)
        return new

    def _grade_to_offer(self, row: Row, mark: Mark) -> float | None:
        book, old, name = self._book, self._book.shown(row).text, self._book.called(row)
        if book.format.status(row).is_locked:
            self._listed[Kind.EXCUSED_OR_LOCKED].append(Kind.ROW_LOCKED(student=name))
        elif old.upper() in ("EX", "N/A"):
            self._listed[Kind.EXCUSED_OR_LOCKED].append(Kind.ROW_EXCUSED(student=name, old=old))
        elif mark.score is None:
            self._listed[Kind.WAITING_LEFT_OUT].append(name)
        elif mark.adjustment.was_out_of:
            self._listed[Kind.UNDER_OLD_MAXIMUM].append(name)
        elif book.site == "moodle" and mark.score > mark.max_score:
            self._listed[Kind.CAPPED].append(name)
            return book.scaled(1, mark.max_score)
        else:
            return book.scaled(mark.score / mark.max_score, mark.max_score)
        return None

    def _list_conflict(self, mark: Mark, memory: Memory, change: dict[str, str]) -> None:
        theirs = number(memory.theirs)
        is_lower = theirs is not None and theirs < memory.displaced
        may_be_docked = is_lower and mark.late and self._book.site == "canvas"
        kind = Kind.LOWER_ON_CANVAS if may_be_docked else Kind.CHANGED_ON_SITE
        if change["old"]:
            self._listed[kind].append(Kind.ROW_CONFLICT(**change))
        else:
            row = Kind.ROW_CONFLICT_IN_OTHER_EXPORT(**change | {"old": memory.theirs})
            self._listed[kind].append(row)

    def _memory(self, row: Row, mark: Mark) -> Memory:
        book, cell = self._book, self._book.shown(row)
        if fields := self._remembered.get(self._key(row, "cell")):
            return Memory.from_stored(fields)
        if last := self._remembered.get(self._key(row, "mark")):  # as 0.2 kept it
            offers = () if last.get("theirs") else ((last["grade"], 0),)
            grade = book.scaled((mark.score or 0) / mark.max_score, mark.max_score)
            is_same_score = last.get("adjusted") and last["grade"] == grade
            return Memory(
                offers, last.get("theirs", ""), score=mark.score if is_same_score else None
            )
        if first := self._remembered.get(FIRST_RELEASE, {}).get(mark.label):
            return Memory(((book.scaled(first["share"], first["maximum"]), 0),))
        # A 0 stands for missing work, if the work came after it.
        was_filled = self._remembered.get(COLUMN) == book.format.column_id
        came_after = mark.late or was_filled or FIRST_RELEASE in self._remembered
        return Memory(overruled=cell.text if came_after and number(cell.text) == 0 else None)

    def _renew_comment(self, row: Row, mark: Mark, is_replaced: bool) -> bool:
        """Put this mark's comment in the row, and say whether that changes it.

        All that we offer is remembered, since we cannot know which files were uploaded.
        """
        if (column := self._book.format.comment_column) is None:
            return False
        offered, additions = (
            list(self._remembered.get(self._key(row, what), []))
            for what in ("comments", "additions")
        )
        earlier = [
            self._remembered.get(self._key(row, "comment")),
            self._remembered.get(FIRST_RELEASE, {}).get(mark.label, {}).get("comment"),
        ]
        old = comments.parted(row[column], mark, [*offered, *filter(None, earlier)], additions)
        if not old.is_all_teachers:
            ours = comments.gist(comments.written(mark))
            self.facts[self._key(row, "comments")] = list(dict.fromkeys([*offered, ours]))
        elif is_replaced:
            self._listed[Kind.COMMENT_KEPT].append(self._book.called(row))
        if (added := comments.addition(old, mark)) and added not in additions:
            self.facts[self._key(row, "additions")] = [*additions, added]
        before, row[column] = row[column], comments.renewed(old, mark)
        return comments.gist(before) != comments.gist(row[column])

    def _key(self, row: Row, what: str) -> str:
        student = self._book.format.id_in(row) or self._book.format.name_in(row)
        return f"gradebook {what} {self._book.format.column_id} {student}"
