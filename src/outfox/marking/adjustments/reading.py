"""What the teacher wrote for each student. Whatever is not clear is refused, with its line."""

import re
import unicodedata
from collections.abc import Iterable

from outfox.csvfile import plain
from outfox.exercises.exercise import Exercise
from outfox.exercises.teacher_check import OTHER_COLUMNS
from outfox.marking.adjustments.roster import Person, Roster
from outfox.marking.adjustments.table import REAL_NAME, Row, Table
from outfox.marking.exports.files import inert
from outfox.marking.journal import Journal
from outfox.marking.marks import Adjustment
from outfox.wording import listing, shortened

_NUMBER = re.compile(r"[+-]?\d*[.,]?\d+(?:[eE][+-]\d+)?")
_OUT_OF_RANGE = 'Under "{column}" should be a number from {least} to {most}, not "{cell}".'
_BAD_SCORE = (
    'The score should be a number from 0 to {most}, not "{cell}". It replaces the mark. '
    'To add to outfox\'s mark or take from it, leave the score empty, and give "extra" points.'
)
_SCORE_AND_MORE = (
    'A score is the whole mark, out of {most}, so "{column}" would not count. Empty one of the two.'
)
_TWO_ROWS = "Line {line} is for {student} as well. Keep only one of the two."
_NO_NAME = "This row has no student. Add the name, or delete the row."
_NOBODY = (
    'No student "{student}" with the id "{id}" has handed anything in. '
    "Copy the name and id from grades.csv, or delete this row."
)
_SEVERAL = 'The student "{student}" could be {names}. Copy the right name and id from grades.csv.'
_LOST_LETTERS = ' Save the file as "CSV UTF-8", which keeps every letter of a name.'


class Written:
    def __init__(self, journal: Journal, exercise: Exercise, people: Iterable[Person]) -> None:
        self._exercise = exercise
        self.columns = [name for name in OTHER_COLUMNS if name != REAL_NAME]
        self.columns += [plain(check.id) for check in exercise.teacher_checks]
        self.table = Table(journal, self.columns)
        rows = self.table.rows
        self._roster = Roster(list(people), [(row.get("student"), row.get("id")) for row in rows])
        self.places: dict[Person, int] = {}  # of each one's row in the table
        self.adjustments: dict[Person, Adjustment] = {}
        for place, row in enumerate(rows):
            person, adjustment = self._whose(row), self.adjustment_in(row)
            if person and adjustment == Adjustment():
                self.places.setdefault(person, place)
            elif person and self.adjustments.setdefault(person, adjustment) != adjustment:
                cause = _TWO_ROWS.format(line=rows[self.places[person]].line, student=person.label)
                raise self.table.error(row.line, cause)
            elif person:
                self.places[person] = place

    def adjustment_in(self, row: Row) -> Adjustment:
        most = self._exercise.max_mark
        score, extra = self._number(row, "score", 0, most), self._number(row, "extra", -most, most)
        points = {
            check.id: given
            for check in self._exercise.teacher_checks
            if (given := self._number(row, check.id, 0, check.points)) is not None
        }
        if score is not None and (extra or points):
            cause = _SCORE_AND_MORE.format(most=most, column="extra" if extra else min(points))
            raise self.table.error(row.line, cause)
        comment = row.get("comment")
        comment = comment[1:] if inert(comment[1:]) == comment else comment  # less our apostrophe
        return Adjustment(score, comment, extra=extra or 0, points=points)

    def _number(self, row: Row, column: str, least: int, most: int) -> float | None:
        if not (cell := row.get(column)):
            return None
        spelled = unicodedata.normalize("NFKC", cell).replace("−", "-").lstrip("'")
        is_signed_score = column == "score" and spelled.startswith("+")  # meant as "add"
        if _NUMBER.fullmatch(spelled) and not is_signed_score:
            value = float(spelled.replace(",", "."))
            if least <= value <= most:
                return value
        cause = _BAD_SCORE if column == "score" else _OUT_OF_RANGE
        fields = {"column": column, "least": least, "most": most, "cell": shortened(cell)}
        raise self.table.error(row.line, cause.format(**fields))

    def _whose(self, row: Row) -> Person | None:
        student, id = row.get("student"), row.get("id")
        people = self._roster.people_in(student, id)
        if len(people) == 1:
            return people[0]
        is_empty = not any(row.get(name) for name in self.columns if name not in ("student", "id"))
        # An empty row may be nobody's, but not a known student's with a score typed over the id.
        if is_empty and (people or not self._roster.people_in(student, "")):
            return None
        names = shortened(listing((person.label for person in people), "or"), 200)
        cause = _SEVERAL if people else _NOBODY if student or id else _NO_NAME
        cause += _LOST_LETTERS if "?" in student or "\ufffd" in student else ""
        fields = {"student": shortened(student), "id": shortened(id), "names": names}
        raise self.table.error(row.line, cause.format(**fields))
