"""Reads adjustments.csv as spreadsheets save it, and writes it back without changing a cell."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from outfox import csvfile, limits, textfile
from outfox.csvfile import plain
from outfox.errors import InputError
from outfox.marking.journal import Journal

NAME = "adjustments.csv"
REAL_NAME = "name"  # a column that is only there for the teacher to read

_SEPARATORS = ",;\t"
_NO_HEADER = (
    'The first row should name the columns, "student,id,score,comment". '
    "Put that row back, or move this file to start again."
)
_BESIDE_ONE_COLUMN = (
    "Your spreadsheet put each whole row in its first column, and something was typed beside "
    "them. Split that column at its commas (Data > Text to Columns), and type it under its heading."
)
_TWICE = 'Two columns are called "{name}". Rename one of them.'
_MISSPELT = 'Of the columns, "{near}" should be called "{name}", or it is not read.'
_TOO_MANY_CELLS = (
    "This row has more cells than the first row has names. "
    'Put quotation marks around a number or comment that has "{separator}" in it.'
)


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by plain heading

    def get(self, column: str) -> str:
        return self.cells.get(plain(column), "").strip()


class Table:
    """The file's rows, and the manner in which it was saved."""

    def __init__(self, journal: Journal, columns: Sequence[str]) -> None:
        """`columns` are those that are read."""
        self._journal, self.path = journal, journal.folder / NAME
        self._file = textfile.TextFile(str(self.path), "", "utf-8")
        if self.path.exists():
            self._file = textfile.read(self.path, limits.SHEET_BYTES, "a table")
        self._separator, self._header = ",", list(columns)
        self._titles: list[list[str]] = []
        self._rows: list[tuple[int, list[str]]] = []
        self.is_new = not self._file.text.strip()
        if not self.is_new:
            self._read([plain(name) for name in columns])

    @property
    def headings(self) -> list[str]:
        return [plain(name) for name in self._header]

    @property
    def rows(self) -> list[Row]:
        return [Row(n, dict(zip(self.headings, cells, strict=False))) for n, cells in self._rows]

    def error(self, line: int, cause: str) -> InputError:
        return InputError(cause, str(self.path), line or None)

    def add_column(self, name: str) -> None:
        if plain(name) not in self.headings:
            self._header.append(name)

    def add_row(self, cells: Mapping[str, str]) -> None:
        self._rows.append((0, [cells.get(name, "") for name in self.headings]))

    def set(self, place: int, column: str, text: str) -> None:
        self.add_column(column)
        cells = self._rows[place][1]
        cells += [""] * (len(self._header) - len(cells))
        cells[self.headings.index(plain(column))] = text

    def save(self) -> None:
        text, width = io.StringIO(), len(self._header)
        csv.writer(text, delimiter=self._separator).writerows([*self._titles, self._header])
        # Every cell is quoted, so that no spreadsheet splits a name at its own separator.
        writer = csv.writer(text, delimiter=self._separator, quoting=csv.QUOTE_ALL)
        writer.writerows((cells + [""] * width)[:width] for _, cells in self._rows)
        encoding = self._file.encoding
        mark = "\ufeff" if encoding.startswith("utf-16") else ""
        try:
            data = (mark + text.getvalue()).encode("ascii" if encoding == "utf-8" else encoding)
        except UnicodeEncodeError:  # Excel knows UTF-8 only by its byte-order mark
            data = text.getvalue().encode("utf-8-sig")
        self._journal.replace(NAME, data)

    def _read(self, columns: Sequence[str]) -> None:
        header = csvfile.find_header(self._file.text, {"student", "score"}.issubset)
        if not header:
            raise self.error(1, _NO_HEADER)
        self._separator, self._header = header.separator, header.cells
        for cause in self._faults_of_header(columns):
            raise self.error(header.line, cause)
        # From the top, since sorting can move the header down among the students.
        for line, cells in csvfile.numbered_rows(self._file, header._replace(line=1), strict=True):
            cells = self._unfolded(cells)
            if line < header.line and sum(bool(cell.strip()) for cell in cells) == 1:
                self._titles.append(cells)
            elif list(map(plain, cells)) != self.headings:
                self._rows.append((line, self._fitted(line, cells)))

    def _faults_of_header(self, columns: Sequence[str]) -> Iterator[str]:
        if self._header[-1].endswith(tuple(_SEPARATORS)):
            yield _BESIDE_ONE_COLUMN
        others = [name for name in self.headings if name not in (*columns, REAL_NAME)]
        for name in columns:
            if self.headings.count(name) > 1:
                yield _TWICE.format(name=name)
            if name not in self.headings and (near := get_close_matches(name, others, 1, 0.7)):
                yield _MISSPELT.format(near=near[0], name=name)

    def _unfolded(self, cells: list[str]) -> list[str]:
        """A spreadsheet that expects another separator saves a whole row as one cell."""
        if not "".join(cells[1:]).strip():
            for separator in self._separator + _SEPARATORS:
                inside = csvfile.forgiving_rows(cells[0], separator)
                if len(inside) == 1 and len(inside[0]) >= min(3, len(self._header)):
                    return inside[0]
        return cells

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        has_split_number = len(cells) > len(self._header) and any(
            whole.lstrip("+-").isdigit() and part.isdigit() for whole, part in pairwise(cells[2:])
        )
        unnamed = (c for n, c in enumerate(cells) if not "".join(self.headings[n : n + 1]))
        if has_split_number or "".join(unnamed).strip():
            raise self.error(line, _TOO_MANY_CELLS.format(separator=self._separator))
        return cells
