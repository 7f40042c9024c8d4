"""Gives each student what the teacher wrote, and notices when it was written for something else."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.marking import journal
from outfox.marking.adjustments.reading import Written
from outfox.marking.adjustments.roster import Person
from outfox.marking.adjustments.table import REAL_NAME, Table
from outfox.marking.class_list import Member
from outfox.marking.exports.files import inert
from outfox.marking.journal import Journal
from outfox.marking.marks import Adjustment, Mark
from outfox.marking.notices import Kind, Notice

_REMEMBERED = "adjustment of "
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_NEWER_WORKBOOK = (
    "This is newer than adjustments.csv, and outfox cannot read it. "
    "Save it as adjustments.csv, or move it out of this folder."
)


class Adjustments:
    def __init__(self, journal: Journal, exercise: Exercise, members: Sequence[Member]) -> None:
        """Read the file, and add the rows and columns that it lacks."""
        self._journal, self._maximum, self._members = journal, exercise.max_mark, members
        people = _people_known(journal) | {_person(each).key: _person(each) for each in members}
        self._written = Written(journal, exercise, people.values())
        self._workbooks = _workbooks(self._written.table.path)
        self._facts = {each.label: self._fact(each) for each in members}
        table, width = self._written.table, len(self._written.table.headings)
        for check in exercise.teacher_checks:
            table.add_column(check.id)
        if table.is_new and any(each.name != each.label for each in members):
            table.add_column(REAL_NAME)
        new = [each for each in members if _person(each) not in self._written.places]
        for each in new:
            _add_row(table, _person(each), each.student.full_name)
        if new or len(table.headings) > width:
            table.save()

    def of(self, member: Member) -> Adjustment:
        adjustment, fact = self._as_written(member), self._facts[member.label]
        if self._is_stale(member) and member.is_nameless:  # another program has taken its name
            return Adjustment()
        is_rescaled = adjustment.score and fact["out_of"] != self._maximum
        was_out_of = fact["out_of"] if is_rescaled else None
        return adjustment._replace(is_stale=self._is_stale(member), was_out_of=was_out_of)

    def remember(self) -> None:
        facts = {_REMEMBERED + _person(m).key: self._facts[m.label] for m in self._members}
        self._journal.remember(facts)

    def notices(self, marks: Sequence[Mark]) -> Iterator[Notice]:
        yield from (Kind.WORKBOOK_NOT_READ(path=path) for path in self._workbooks)
        known, rows = (*self._written.columns, REAL_NAME), self._written.table.rows
        unread = [n for n in self._written.table.headings if n not in known]
        yield from Kind.COLUMNS_NOT_READ.if_any(
            columns=[name for name in unread if any(row.get(name) for row in rows)]
        )
        for member, mark in zip(self._members, marks, strict=True):
            yield from self._doubts(member, mark)
        unused = self._written.adjustments.keys() - set(map(_person, self._members))
        yield from Kind.UNUSED_ADJUSTMENTS.if_any(students=sorted(each.label for each in unused))

    def _doubts(self, member: Member, mark: Mark) -> Iterator[Notice]:
        if mark.adjustment.is_stale:
            yield Kind.NEW_WORK_SINCE_ADJUSTMENT(student=mark.name, total=mark.result.total)
        elif self._is_stale(member):
            seen = self._facts[member.label]["seen"]
            if now := [each.label for each in self._members if each.content == seen != ""]:
                yield Kind.PROGRAM_RENAMED(student=mark.label, students=now)
            else:
                yield Kind.PROGRAM_REPLACED(student=mark.label)
        if mark.score and (old_maximum := mark.adjustment.was_out_of):
            yield Kind.NEW_MAXIMUM(
                student=mark.name,
                score=mark.score,
                old_maximum=old_maximum,
                maximum=self._maximum,
                scaled=round(mark.score * self._maximum / old_maximum, 2),
            )

    def _as_written(self, member: Member) -> Adjustment:
        return self._written.adjustments.get(_person(member), Adjustment())

    def _is_stale(self, member: Member) -> bool:
        is_written = self._as_written(member) != Adjustment()
        return is_written and self._facts[member.label]["seen"] != member.content

    def _fact(self, member: Member) -> dict[str, Any]:
        """This run's work and maximum, and those that the teacher had `seen` when they wrote."""
        score, comment, _, _, extra, points = self._as_written(member)
        wording = [score, comment, *([extra, points] if extra or points else [])]
        last = self._journal.remembered.get(_REMEMBERED + _person(member).key, {})
        # What the teacher has just written is about what the last run showed them.
        is_new = last.get("wording") != wording
        out_of = last.get("maximum" if is_new else "out_of", self._maximum)
        was_too_high = last and (last["wording"][0] or 0) > self._maximum  # so they had to edit it
        seen = last.get("work" if is_new else "seen", member.work)
        return {
            **_person(member)._asdict(),
            "wording": wording,
            "work": member.content,
            "seen": member.content if seen == member.work else seen,  # 0.2 told no PDFs apart
            "maximum": self._maximum,
            "out_of": self._maximum if was_too_high or (score or 0) > out_of else out_of,
        }


def adjust(
    exercise: Exercise, out: Path, mark: Mark, cells: Mapping[str, str | float | None]
) -> None:
    """Write in a student's row, as the teacher would. The next `mark_class` applies it.

    `cells` are by column: "score", "comment", "extra" or the id of a teacher's check. None empties
    one. What that run would refuse raises `InputError` now, and nothing is written.
    """
    with journal.opened(out, exercise.id) as kept:
        person = Person(mark.label, mark.student.id or "")
        written = Written(kept, exercise, (_people_known(kept) | {person.key: person}).values())
        if person not in written.places:
            _add_row(written.table, person, mark.student.full_name)
        place = written.places.get(person, -1)
        for column, value in cells.items():
            if column.casefold() not in written.columns or column in ("student", "id"):
                raise ValueError(f"adjustments.csv has no column {column!r} to write in.")
            text = "" if value is None else str(value)
            written.table.set(place, column, inert(text) if column == "comment" else text)
        written.adjustment_in(written.table.rows[place])
        written.table.save()


def _person(member: Member) -> Person:
    return Person(member.label, member.student.id or "")


def _people_known(journal: Journal) -> dict[str, Person]:
    facts = (fact for key, fact in journal.remembered.items() if key.startswith(_REMEMBERED))
    return {person.key: person for fact in facts if (person := Person(fact["label"], fact["id"]))}


def _add_row(table: Table, person: Person, name: str) -> None:
    table.add_row({"student": inert(person.label), "id": inert(person.id), REAL_NAME: inert(name)})


def _workbooks(path: Path) -> list[Path]:
    """Copies that a spreadsheet has saved in its own format. One that is newer has edits."""
    found = [copy for ending in _WORKBOOKS if (copy := path.with_suffix(ending)).exists()]
    for copy in found:
        if path.exists() and copy.stat().st_mtime > path.stat().st_mtime:
            raise InputError(_NEWER_WORKBOOK, str(copy))
    return found
