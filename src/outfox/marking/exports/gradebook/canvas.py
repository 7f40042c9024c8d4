"""A Canvas gradebook: a row for each student, and a column for each assignment.

Canvas posts every cell that differs from what it holds, so an old export's other columns would
undo newer marks.
"""

import re

from outfox.csvfile import Row, plain
from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.marking.exports.gradebook.site_format import SiteFormat, ask_for_column
from outfox.marking.exports.sheets import Sheet, number
from outfox.marking.submissions.submission import Site

_ASSIGNMENT = re.compile(r"(.*\S) *\((\d+)\)", re.S)
_TOTALS = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)")
_WIDE_BRACKETS = re.compile(r".*[(（]\d+[)）]", re.S)
_GROUPED = re.compile(r"\d{1,3}(?:[,.\s'’]\d{3})+")
_BAD_ID = (
    'The ID "{id}" is not one of Canvas\'s. A spreadsheet may have rounded it. '
    "Export the gradebook again, and use it as it comes."
)
_BAD_BRACKETS = (
    'The column "{title}" should end in its id in plain brackets, as Canvas writes it. '
    "These are full-width ones. Export the gradebook again, and use it as it comes."
)


def is_header(names: list[str]) -> bool:
    return "id" in names and ("student" in names or "lastname" in names)


class Canvas(SiteFormat):
    site: Site = "canvas"

    def __init__(
        self, sheet: Sheet, exercise: Exercise, wanted: str | None, filled_before: str | None
    ) -> None:
        self._sheet = sheet
        self._points_rows = [row for row in sheet.rows[1:] if self._is_points(row)]
        self._assignments = {
            place: match
            for place, name in enumerate(sheet.rows[0])
            if (match := _ASSIGNMENT.fullmatch(name.strip()))
            and not _TOTALS.search(name)
            and not any("read only" in plain(row[place]) for row in self._points_rows)
        }
        likely = self._named(wanted) if wanted else self._evident(exercise, filled_before)
        if len(likely) != 1:
            for title in map(str.strip, sheet.rows[0]):
                if _WIDE_BRACKETS.fullmatch(title) and not _ASSIGNMENT.fullmatch(title):
                    raise InputError(_BAD_BRACKETS.format(title=title), sheet.file)
            raise ask_for_column(sheet, list(self._assignments))
        self.column = likely[0]
        self.column_id = self._assignments[self.column][2]

    def id_in(self, row: Row) -> str:
        cell = self._sheet.cell(row, "id").strip().lstrip("'")
        if cell.isdigit() or _GROUPED.fullmatch(cell):
            return re.sub(r"\D", "", cell).lstrip("0")
        if not any(map(str.isdigit, cell)):
            return ""
        value, digits = number(cell), re.sub(r"\D", "", cell.lower().partition("e")[0])
        if value is None or not value.is_integer() or len(digits) < len(f"{value:.0f}"):
            raise InputError(_BAD_ID.format(id=cell), self._sheet.file)
        return f"{value:.0f}"

    def name_in(self, row: Row) -> str:
        cells = (
            self._sheet.cell(row, name).strip() for name in ("student", "lastname", "firstname")
        )
        return ", ".join(filter(None, cells))

    def maximum_cells(self) -> list[str]:
        return [row[self.column] for row in self._points_rows]

    def to_upload(self, marked: list[Row]) -> list[Row]:
        """Canvas knows its leading columns by their place and their exact spelling."""
        sheet = self._sheet
        names = ["Student"] if "student" in sheet.header else ["LastName", "FirstName"]
        sis = ["SIS User ID", "SIS Login ID", "Integration ID", "Root Account"]
        if not {"sis user id", "sis login id"} <= set(sheet.header):
            sis = ["SIS Login ID"]
        identity = [*names, "ID", *(each for each in sis if plain(each) in sheet.header), "Section"]
        rows = [[*identity, sheet.rows[0][self.column].strip()]]
        for row in self._points_rows[:1]:
            rows.append(["    Points Possible", *[""] * (len(identity) - 1), row[self.column]])
        for row in marked:
            cells = [self.id_in(row) if n == "ID" else sheet.cell(row, plain(n)) for n in identity]
            rows.append([*cells, row[self.column]])
        return rows

    def _is_points(self, row: Row) -> bool:
        return "points possible" in plain(self.name_in(row)) and not self.id_in(row)

    def _named(self, wanted: str) -> list[int]:
        return [
            place
            for place, match in self._assignments.items()
            if plain(wanted) in map(plain, (match[0], *match.groups()))
        ]

    def _evident(self, exercise: Exercise, filled_before: str | None) -> list[int]:
        """A column that holds marks is taken only if it is ours, or has the exercise's own name."""
        if ours := [p for p, match in self._assignments.items() if match[2] == filled_before]:
            return ours
        titles = {place: plain(match[1]) for place, match in self._assignments.items()}
        own_title = plain(exercise.title)
        own_names = (exercise.id.replace("-", " "), own_title, own_title.removeprefix("the "))
        word = re.compile(rf"(?<![^\W\d_]){exercise.id.partition('-')[0]}s?(?![^\W\d_])")
        likely = [p for p, title in titles.items() if title in own_names or word.search(title)]
        # "Week 3" begins "Week 3: walls", but neither "Week 30" nor "Week 3.1".
        if own_title not in titles.values():
            likely += [
                place
                for place, title in titles.items()
                if place not in likely and re.match(rf"{re.escape(title)}(?!\w|[.-]\d)", own_title)
            ]
        if len(likely := likely or list(titles)) > 1:
            return []
        return [p for p in likely if titles[p] in own_names or not self._holds_marks(p)]

    def _holds_marks(self, column: int) -> bool:
        students = (row for row in self._sheet.rows[1:] if self.id_in(row))
        return any(plain(row[column]) not in ("", "n/a", "ex") for row in students)
