"""A Moodle grading worksheet: one assignment, with a row for each participant.

Its headings are translated. In any language the columns come in this order, and those in brackets
may be missing: identifier, [name, e-mail and so on], status, [group], [marker], grade, maximum,
[workflow state], can be changed, date handed in, [online text], date marked, [comments].
"""

import re
import unicodedata
from collections import defaultdict

from outfox.csvfile import Row, plain
from outfox.errors import InputError
from outfox.marking.exports.gradebook.names import name_key
from outfox.marking.exports.gradebook.site_format import Status, ask_for_column
from outfox.marking.exports.sheets import Sheet
from outfox.marking.submissions.submission import Site, Student

_STATUS = re.compile(r"stat(us|ut|o)|est(ado|at)|stav|tila|durum|статус|ステータス|状态|狀態|상태")
_NO = re.compile(r"no|nein|non|ne[eij]?|não|nie|ei|нет|いいえ|否")
_DATE = re.compile(r"-|[^<]{0,40}\d{4}[^<]{0,30}\d[:.h]\d\d[^<]{0,10}")
_NOT_IN_FILE_NAMES = re.compile(r"""[&<>"`|':\\/*?]""")


def is_header(names: list[str], wanted: str | None) -> bool:
    """In another language, a worksheet is known only by the column that the teacher names."""
    return "identifier" in names or (wanted is not None and plain(wanted) in names)


class Moodle:
    site: Site = "moodle"
    column_id = "grade"

    def __init__(self, sheet: Sheet, wanted: str | None) -> None:
        self._sheet = sheet
        self._is_english = "identifier" in sheet.header
        grades = self._places("grade") if self._is_english else []
        named = self._places(plain(wanted or "grade"))
        if len(named) != 1 or (grades and named != grades):
            raise ask_for_column(sheet, grades or range(len(sheet.header)))
        self.column = named[0]
        if self._is_english:
            self._find_columns_by_name()
        else:
            self._find_columns_by_order()
        # In place of a maximum, a scale has its grades, one on each line.
        if "scale" in sheet.header or any("\n" in cell.strip() for cell in self.maximum_cells()):
            cause = "This assignment is marked on a scale. Set its grade type to Point."
            raise InputError(cause, sheet.file)
        # The rows of each group, by its name as a download spells it and then by its true name.
        self._groups: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for place, row in enumerate(sheet.rows[1:], 1):
            for group in {row[column].strip() for column in self._group_columns} - {""}:
                self._groups[_as_file_name(group)][group].append(place)

    def id_in(self, row: Row) -> str:
        digits = re.search(r"\d+$", self._identifier(row).strip())
        return digits[0] if digits else ""

    def name_in(self, row: Row) -> str:
        return _cell(row, self._name).strip()

    def maximum_cells(self) -> list[str]:
        return [_cell(row, self._maximum) for row in self._sheet.rows[1:] if self.id_in(row)]

    def group_of(self, student: Student) -> list[int]:
        groups = list(self._groups.get(_as_file_name(student.name), {}).values())
        return groups[0] if len(groups) == 1 else []

    def is_theirs(self, student: Student, row: Row) -> bool:
        """A group's id looks like a participant's number, so the name must agree as well."""
        participant = name_key(self._identifier(row)).rstrip("0123456789")
        names = {participant, name_key(self.name_in(row))} - {""}
        # Older versions put a group's work under "<group>-<member>", with the member's number.
        groups = ["", *(name_key(row[column]) for column in self._group_columns)]
        if name_key(student.name) in {group + name for group in groups for name in names}:
            return True
        if self._name is None:
            return not self._group_columns
        return _words(student.name) == _words(self.name_in(row))

    def status(self, row: Row) -> Status:
        """As in "Draft (not submitted) - 2 days late". Each language has the brackets."""
        state, *more = _cell(row, self.status_column).split(" - ")
        if self._is_english:
            is_late = any(plain(each).endswith(" late") for each in more)
        else:  # a length of time, where an extension would have a date
            is_late = any(re.search(r"\d", e) and not re.search(r"\d{4}", e) for e in more[:1])
        is_locked = bool(_NO.fullmatch(plain(_cell(row, self._can_change))))
        return Status(is_late, bool(re.search("[(（]", state)), is_locked)

    def marked_at(self, row: Row) -> str:
        return _cell(row, self._marked_at)

    def to_upload(self, marked: list[Row]) -> list[Row]:
        kept = [place for place in range(len(self._sheet.header)) if place not in self._needless]
        return [[row[place] for place in kept] for row in [self._sheet.rows[0], *marked]]

    def _find_columns_by_name(self) -> None:
        def place(heading: str) -> int | None:
            return next(iter(self._places(heading)), None)

        self._name = place("full name")
        self.status_column = place("status")
        self._maximum = place("maximum grade")
        self._can_change = place("grade can be changed")
        self._marked_at = place("last modified (grade)")
        self.comment_column = place("feedback comments")
        self._group_columns = self._places("group")
        # Moodle may import a marker's column, and a student's own text could be a formula.
        self._needless = [
            place
            for place, name in enumerate(self._sheet.header)
            if name == "online text" or re.fullmatch(r"marker( \d+)?", name)
        ]

    def _find_columns_by_order(self) -> None:
        header, rows = self._sheet.header, self._sheet.rows[1:]
        before = range(1, self.column)
        self.status_column = next((p for p in before if _STATUS.fullmatch(header[p])), None)
        self._name = 1 if self.column > 1 and self.status_column != 1 else None
        self._group_columns = list(
            before[self.status_column :] if self.status_column else before[1:][-2:]
        )
        self._maximum = self.column + 1
        dates = [
            place
            for place in range(self.column + 2, len(header))
            if all(_DATE.fullmatch(row[place].strip()) for row in rows)
        ]
        self._can_change = dates[0] - 1 if dates else None
        self._marked_at = dates[-1] if dates else None
        self.comment_column = dates[-1] + 1 if dates and dates[-1] + 1 < len(header) else None
        self._needless = [p for p in range(dates[0], dates[-1]) if p not in dates] if dates else []

    def _places(self, heading: str) -> list[int]:
        return [place for place, name in enumerate(self._sheet.header) if name == heading]

    def _identifier(self, row: Row) -> str:
        return self._sheet.cell(row, "identifier") if self._is_english else row[0]


def _cell(row: Row, place: int | None) -> str:
    return row[place] if place is not None and place < len(row) else ""


def _words(name: str) -> list[str]:
    return sorted(map(name_key, name.split()))


def _as_file_name(group: str) -> str:
    name = _NOT_IN_FILE_NAMES.sub("", unicodedata.normalize("NFC", group))
    return " ".join(name.replace("_", " ").split())
