"""A Canvas gradebook or a Moodle grading worksheet, and which of its rows is whose."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from outfox.csvfile import Row
from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.marking.exports.gradebook import canvas, moodle, names
from outfox.marking.exports.gradebook.merge import Shown
from outfox.marking.exports.gradebook.site_format import SiteFormat, Status
from outfox.marking.exports.sheets import decimals, number, read_sheet
from outfox.marking.refusals import Choice, Refusal
from outfox.marking.submissions.submission import Student, Submission

S = TypeVar("S", bound=Submission)

_NOT_A_GRADEBOOK = (
    'This is neither a Canvas gradebook (with the columns "Student" and "ID") nor a Moodle '
    'grading worksheet (with "Identifier" and "Grade"). For a worksheet in another language, '
    "name its grade column with --column."
)
_OTHER_CLASS = "None of the students who handed in is in this gradebook. Is it this class's?"
_OTHER_FOLDER = (
    "The folder of marks holds another class, or another assignment: none of its students is in "
    "this gradebook. Choose another folder with --out."
)
_ANONYMOUS = (
    "The download is anonymous, and Canvas imports no marks while an assignment is. "
    "Leave out --gradebook, and enter the marks in SpeedGrader."
)
_SEAT_NUMBERS = (
    "The work is named by numbers that may be seat numbers, and not this gradebook's ids. "
    "Name each file or folder by its student's name, login or e-mail address, "
    "or leave out --gradebook."
)
_IN_PAGE = {
    _NOT_A_GRADEBOOK: (
        'This is neither a Canvas gradebook (with the columns "Student" and "ID") nor a Moodle '
        'grading worksheet (with "Identifier" and "Grade"). If it is a worksheet in another '
        "language, what is its grade column called?"
    ),
    _OTHER_FOLDER: (
        "These marks are another class's, or another assignment's: none of their students is in "
        "this gradebook. Mark this work as a new class."
    ),
    _ANONYMOUS: (
        "The download is anonymous, and Canvas imports no marks while an assignment is. "
        "Leave out the gradebook, and enter the marks in SpeedGrader."
    ),
    _SEAT_NUMBERS: (
        "The work is named by numbers that may be seat numbers, and not this gradebook's ids. "
        "Name each file or folder by its student's name, login or e-mail address, "
        "or leave out the gradebook."
    ),
}
_SEAT_DIGITS, _ID_DIGITS = 2, 5  # a number of a length between these could be either


class Gradebook:
    def __init__(
        self,
        path: Path,
        exercise: Exercise,
        column: str | None = None,
        filled_before: str | None = None,
    ) -> None:
        """Read and check the file now, so that a mistake shows before any marking is done."""
        sheet = read_sheet(path, "a gradebook", lambda row: _is_header(row, column))
        if sheet is None:
            raise _refusal(_NOT_A_GRADEBOOK, str(path), Choice("column"))
        self.sheet, self.rows = sheet, sheet.rows
        self.format: SiteFormat = (
            canvas.Canvas(sheet, exercise, column, filled_before)
            if canvas.is_header(sheet.header)
            else moodle.Moodle(sheet, column)
        )
        self.site = self.format.site
        self.column_name = self.rows[0][self.format.column].strip()
        self._rows_by_id: dict[str, list[int]] = defaultdict(list)
        self._rows_by_name: dict[str, list[int]] = defaultdict(list)
        for place, row in enumerate(self.rows[1:], 1):
            names.refuse_garbled(sheet, row)
            site_id = self.format.id_in(row)
            self._rows_by_id[site_id].append(place)
            for name in (names.aliases(sheet, row) | {site_id}) - {""}:
                self._rows_by_name[name].append(place)
        self._namesakes = Counter(map(self.format.name_in, self.rows[1:]))
        self._maximum_cell = next(filter(str.strip, self.format.maximum_cells()), "")
        self.maximum = number(self._maximum_cell)  # None if the site does not say
        if self._maximum_cell and self.maximum is None:
            cause = f'The most points for "{self.column_name}" should be a number, not '
            raise InputError(f'{cause}"{self._maximum_cell}".', sheet.file)
        # Moodle rounds the maximum and every mark to the same number of places.
        cells = [self._maximum_cell, *(row[self.format.column] for row in self.rows[1:])]
        is_rounded = self.site == "moodle" and self.maximum
        self._decimals = max(map(decimals, cells)) if is_rounded else 2

    @property
    def roster(self) -> dict[str, str]:
        """Names by Canvas id."""
        rows = self.rows[1:] if self.site == "canvas" else []
        return {self.format.id_in(row): self.format.name_in(row) for row in rows}

    @property
    def tells_of_late_work(self) -> bool:
        return self.format.status_column is not None

    def name_in(self, row: Row) -> str:
        """With the id, if another student has the same name. Empty under blind marking."""
        name = self.format.name_in(row)
        return f"{name} ({self.format.id_in(row)})" if name and self._namesakes[name] > 1 else name

    def called(self, row: Row) -> str:
        return self.name_in(row) or f"Participant {self.format.id_in(row)}"

    def shown(self, row: Row) -> Shown:
        return Shown(row[self.format.column].strip(), self._decimals, self.format.marked_at(row))

    def scaled(self, share: float, most: int) -> float:
        """A share of the site's maximum, or else of `most`."""
        return round(share * (self.maximum or most), 2)

    def spelled(self, grade: float) -> str:
        """With the site's own decimal mark."""
        has_comma = self._maximum_cell.rfind(",") > self._maximum_cell.rfind(".")
        return f"{grade:.2f}".replace(".", "," if has_comma else ".")

    def refuse_another_class(self, students: Sequence[Student], earlier: Sequence[Student]) -> None:
        """`students` are the download's, and `earlier` those in the folder of marks."""
        for student in students:
            if student.id and student.site == self.site:
                for place in self._rows_by_id.get(student.id, []):
                    names.refuse_respelled(self.sheet, self.rows[place], student.name)
        if not any(self._claims(students)):
            if any(map(self._claimed, students)):
                raise _refusal(_SEAT_NUMBERS, self.sheet.file)
            is_anonymous = all(each.site == "canvas" and not each.id for each in students)
            raise _refusal(_ANONYMOUS if is_anonymous else _OTHER_CLASS, self.sheet.file)
        earlier = [each for each in earlier if each.id and each.site == self.site]
        if earlier and not any(map(self._claimed, earlier)):
            raise _refusal(_OTHER_FOLDER, self.sheet.file)

    def informed(self, submissions: Sequence[S]) -> list[S]:
        """With real names and lateness."""
        places = self.places([each.student for each in submissions])
        return list(map(self._informed, submissions, places))

    def status(self, student: Student) -> Status:
        places = self._claimed(student)
        statuses = [self.format.status(self.rows[place]) for place in places] or [Status()]
        return Status(*map(all, zip(*statuses, strict=True)))

    def places(self, students: Sequence[Student]) -> list[list[int]]:
        """The rows that get each student's mark: one, a Moodle group's, or none if in doubt."""
        claims = self._claims(students)
        claimants = Counter(place for places in claims for place in places)
        return [[] if any(claimants[p] > 1 for p in places) else places for places in claims]

    def unclaimed(self, students: Sequence[Student]) -> list[Row]:
        """The rows of those who cannot be any of these students."""
        claimed = {place for each in students for place in self._claimed(each) or self._named(each)}
        others = (row for place, row in enumerate(self.rows) if place and place not in claimed)
        return [row for row in others if self.format.id_in(row)]

    def _informed(self, submission: S, places: list[int]) -> S:
        student = submission.student
        is_group = student.site == self.site and self.format.group_of(student)
        if places and not is_group:
            student = student._replace(full_name=self.name_in(self.rows[places[0]]))
        if places and not is_group and student.site == self.site == "moodle" and student.id:
            # Only the worksheet shows that the number is a participant's, and not a group's.
            student = student._replace(moodle_prefix=f"{student.name}_{student.id}")
        is_late = submission.late
        if places and self.tells_of_late_work:
            is_late = self.status(student).is_late or (is_late and student.site != self.site)
        return replace(submission, student=student, late=is_late)

    def _claims(self, students: Sequence[Student]) -> list[list[int]]:
        """A teacher's own numbering can match ids by chance, so it is judged as a whole."""
        keys = {each: names.name_key(each.name) for each in students if not each.id}
        numbers = {each: key for each, key in keys.items() if key.isdecimal()}
        are_ids = all(
            len(key) > _SEAT_DIGITS and self._named(each) for each, key in numbers.items()
        )
        in_doubt = {each for each, key in numbers.items() if not are_ids and len(key) < _ID_DIGITS}
        return [[] if each in in_doubt else self._claimed(each) for each in students]

    def _claimed(self, student: Student) -> list[int]:
        if student.site == self.site and (group := self.format.group_of(student)):
            return group
        if student.site == self.site and student.id:
            with_id = self._rows_by_id.get(student.id, [])
            return [place for place in with_id if self.format.is_theirs(student, self.rows[place])]
        places = self._named(student)
        return places if len(places) == 1 else []

    def _named(self, student: Student) -> list[int]:
        return self._rows_by_name.get(names.name_key(student.name), [])


def _is_header(row: Row, column: str | None) -> bool:
    return canvas.is_header(row) or moodle.is_header(row, column)


def _refusal(cause: str, file: str, choice: Choice | None = None) -> Refusal:
    return Refusal(cause, file, in_page=_IN_PAGE.get(cause, cause), choice=choice)
