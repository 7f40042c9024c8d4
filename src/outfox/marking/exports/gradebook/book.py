"""A Canvas gradebook or a Moodle grading worksheet, and which of its rows is whose."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from outfox.csvfile import Row
from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.marking.exports.gradebook import canvas, moodle, names
from outfox.marking.exports.gradebook.site_format import SiteFormat, Status
from outfox.marking.exports.sheets import number, read_sheet
from outfox.marking.submissions.submission import Student, Submission

_NOT_A_GRADEBOOK = (
    'This is neither a Canvas gradebook (with the columns "Student" and "ID") nor a Moodle '
    'grading worksheet (with "Identifier" and "Grade"). For a worksheet in another language, '
    "name its grade column with --column."
)
_OTHER_CLASS = "None of the students who handed in is in this gradebook. Is it this class's?"
_ANONYMOUS = (
    "The download is anonymous, and Canvas imports no marks while an assignment is. "
    "Leave out --gradebook, and enter the marks in SpeedGrader."
)
_SEAT_NUMBERS = (
    "The work is named by numbers that may be seat numbers, and not this gradebook's ids. "
    "Name each file or folder by its student's name, login or e-mail address, "
    "or leave out --gradebook."
)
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
            raise InputError(_NOT_A_GRADEBOOK, str(path))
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

    def spelled(self, share: float, most: int) -> str:
        """A share of the site's maximum, or else of `most`, with the site's own decimal mark."""
        has_comma = self._maximum_cell.rfind(",") > self._maximum_cell.rfind(".")
        return f"{share * (self.maximum or most):.2f}".replace(".", "," if has_comma else ".")

    def informed(self, submissions: Sequence[Submission]) -> list[Submission]:
        """With real names and lateness. Refuses, before any marking, another class's gradebook."""
        students = [each.student for each in submissions]
        for student in students:
            if student.id and student.site == self.site:
                for place in self._rows_by_id.get(student.id, []):
                    names.refuse_respelled(self.sheet, self.rows[place], student.name)
        if not any(self._claims(students)):
            if any(map(self._claimed, students)):
                raise InputError(_SEAT_NUMBERS, self.sheet.file)
            is_anonymous = all(each.site == "canvas" and not each.id for each in students)
            raise InputError(_ANONYMOUS if is_anonymous else _OTHER_CLASS, self.sheet.file)
        return list(map(self._informed, submissions, self.places(students)))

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

    def _informed(self, submission: Submission, places: list[int]) -> Submission:
        student = submission.student
        is_group = student.site == self.site and self.format.group_of(student)
        if places and not is_group:
            student = student._replace(full_name=self.name_in(self.rows[places[0]]))
        if places and not is_group and student.site == self.site == "moodle" and student.id:
            # Only the worksheet shows that the number is a participant's, and not a group's.
            student = student._replace(moodle_prefix=f"{student.name}_{student.id}")
        is_late = submission.late or (bool(places) and self.status(student).is_late)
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
