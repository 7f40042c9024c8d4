"""Reads adjustments.csv as spreadsheets save it, and adds rows without changing a cell."""

import csv
import io
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from outfox import csvfile, limits, textfile
from outfox.csvfile import plain
from outfox.errors import InputError
from outfox.marking.exports.files import inert
from outfox.marking.journal import Journal

NAME = "adjustments.csv"

_COLUMNS = ("student", "id", "score", "comment")
_REAL_NAME = "name"  # a column that is only there to be read by the teacher
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_NO_HEADER = (
    f'The first row should name the columns, "{",".join(_COLUMNS)}". '
    "Put that row back, or move this file to start again."
)


class Row(NamedTuple):
    line: int
    student: str
    id: str
    score: str
    comment: str


class Table:
    """The file's rows, and the manner in which it was saved, so that new rows can follow it."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._path = journal, journal.folder / NAME
        self.file = str(self._path)
        self._text, self._encoding = "", "utf-8"
        if self._path.exists():
            _, self._text, self._encoding = textfile.read(self._path, limits.SHEET_BYTES, "a table")
        self._separator, self._header = ",", list(_COLUMNS)
        self.rows = list(self._read()) if self._text.strip() else []

    @property
    def workbooks(self) -> list[Path]:
        """Copies that a spreadsheet has saved in its own format, which are not read."""
        return [path for ending in _WORKBOOKS if (path := self._path.with_suffix(ending)).exists()]

    def add(self, students: Sequence[tuple[str, str, str]]) -> None:
        """Each is a label, an id, and the name in the gradebook if there is one."""
        if not students:
            return
        lines = io.StringIO()
        if not self._text.strip():
            if any(name not in ("", label) for label, _, name in students):
                self._header.append(_REAL_NAME)
            lines.write(",".join(self._header) + "\r\n")
        elif not self._text.endswith("\n"):
            lines.write("\r\n")
        # Every cell is quoted, so that no spreadsheet splits a name at its own separator.
        writer = csv.writer(lines, delimiter=self._separator, quoting=csv.QUOTE_ALL)
        for label, id, name in students:
            cells = {"student": inert(label), "id": inert(id), _REAL_NAME: inert(name)}
            writer.writerow(cells.get(column, "") for column in self._header)
        old = self._path.read_bytes() if self._text.strip() else b""
        try:
            data = old + lines.getvalue().encode("ascii" if old.isascii() else self._encoding)
        except UnicodeEncodeError:  # Excel knows UTF-8 only by its byte-order mark
            data = (self._text + lines.getvalue()).encode("utf-8-sig")
        self._journal.replace(NAME, data)

    def _read(self) -> Iterator[Row]:
        header = csvfile.find_header(self._text, {"student", "score"}.issubset)
        if not header:
            raise InputError(_NO_HEADER, self.file, 1)
        self._separator, self._header = header.separator, list(map(plain, header.cells))
        self._check_header(self._header, header.line)
        file = textfile.TextFile(self.file, self._text, self._encoding)
        for line, cells in csvfile.numbered_rows(file, header, strict=True):
            if list(map(plain, cells)) != self._header:
                yield self._row(line, cells)

    def _check_header(self, header: Sequence[str], line: int) -> None:
        if twice := [name for name in _COLUMNS if header.count(name) > 1]:
            cause = f'Two columns are called "{twice[0]}". Rename one of them.'
            raise InputError(cause, self.file, line)
        if "comment" not in header and (near := get_close_matches("comment", header, n=1)):
            cause = f'Of the columns, "{near[0]}" should be called "comment", or it is not read.'
            raise InputError(cause, self.file, line)

    def _row(self, line: int, cells: Sequence[str]) -> Row:
        named = dict(zip(self._header, map(str.strip, cells), strict=False))
        row = Row(line, *(named.get(column, "") for column in _COLUMNS))
        extra = cells[len(self._header) :]
        is_split_score = row.score.isdigit() and row.comment.isdigit()  # 7,5 with no quotes
        if "".join(extra).strip() or (extra and is_split_score):
            cause = (
                "This row has more cells than the first row has names. "
                f'Put quotation marks around a score or comment that has "{self._separator}" in it.'
            )
            raise InputError(cause, self.file, line)
        return row
