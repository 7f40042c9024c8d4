"""Reads a CSV file as sites and spreadsheets save it, and writes it back in the same manner."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from outfox import csvfile, limits, textfile
from outfox.csvfile import Row, plain
from outfox.errors import InputError

_NUMBER = re.compile(r"\+?([0-9.,'’]*?[0-9])(?:[.,]([0-9]+))?([eE][-+]?[0-9]{1,2})?")


@dataclass(frozen=True)
class Sheet:
    file: str
    rows: list[Row]  # from the header on, and all as long as it
    separator: str
    encoding: str

    @cached_property
    def header(self) -> list[str]:
        return [plain(cell) for cell in self.rows[0]]

    def cell(self, row: Row, column: str) -> str:
        """Empty if there is no such column."""
        return row[self.header.index(column)] if column in self.header else ""

    def text_with(self, rows: list[Row]) -> str:
        """Canvas takes only commas and semicolons, and Moodle's form starts on commas."""
        text = io.StringIO()
        csv.writer(text, delimiter=";" if self.separator == ";" else ",").writerows(rows)
        return text.getvalue()


def read_sheet(path: Path, kind: str, is_header: Callable[[Row], bool]) -> Sheet | None:
    """None if no row is the header. A title may stand above it."""
    file = textfile.read(path, limits.SHEET_BYTES, kind)
    with _long_cells():
        header = csvfile.find_header(file.text, is_header)
        if header is None:
            return None
        return Sheet(file.name, _rows(file, header), header.separator, file.encoding)


def _rows(file: textfile.TextFile, header: csvfile.Header) -> list[Row]:
    (_, names), *below = csvfile.numbered_rows(file, header, strict=False)
    while not names[-1].strip():
        names.pop()
    rows, width = [names], len(names)
    for line, row in below:
        if "".join(row[width:]).strip():
            cause = f"This row has more cells than the {width} of the header."
            raise InputError(cause, file.name, line)
        rows.append(row[:width] + [""] * (width - len(row)))
    return rows


@contextmanager
def _long_cells() -> Iterator[None]:
    """A worksheet may hold a student's whole online text. The limit is the whole process's."""
    before = csv.field_size_limit(limits.SHEET_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def number(cell: str) -> float | None:
    """As Canvas reads one: the last point or comma is the decimal mark."""
    match = _NUMBER.fullmatch("".join(cell.split()))
    if not match:
        return None
    return float(f"{re.sub(r'[^0-9]', '', match[1])}.{match[2] or 0}{match[3] or ''}")


def decimals(cell: str) -> int:
    """How many digits a number has after its decimal mark."""
    match = _NUMBER.fullmatch("".join(cell.split()))
    if match and match[3]:
        return 2  # a spreadsheet has respelled it, so it tells nothing
    return len(match[2] or "") if match else 0
