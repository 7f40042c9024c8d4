"""Finds the separator and the rows of a table, as course sites and spreadsheets save one."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from outfox.errors import InputError
from outfox.textfile import TextFile

Row = list[str]

_HEADER_SEPARATORS = ",;\t:"
_MOST_LINES_ABOVE_HEADER = 1_000
_UNREADABLE = "A quotation mark in this row is not closed, or a cell is far too long."


class Header(NamedTuple):
    line: int  # from 1
    separator: str
    cells: Row


def plain(cell: str) -> str:
    """Without the capitals and spaces that people and spreadsheets change."""
    return " ".join(cell.split()).casefold()


def find_header(text: str, is_header: Callable[[Row], bool]) -> Header | None:
    """The first line that some separator splits into a header. `is_header` gets plain cells."""
    for number, line in enumerate(islice(io.StringIO(text), _MOST_LINES_ABOVE_HEADER), 1):
        for separator in _HEADER_SEPARATORS:
            cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))
            if len(cells) > 1 and is_header([plain(cell) for cell in cells]):
                return Header(number, separator, cells)
    return None


def commonest_separator(text: str, separators: str) -> str:
    """For a table that may have no header: the first that the most lines have, outside quotes."""
    if not any(separator in text for separator in separators):
        return separators[0]
    lines = re.sub('"[^"]*"', "", text).split("\n")
    return max(separators, key=lambda separator: sum(separator in line for line in lines))


def numbered_rows(file: TextFile, header: Header, strict: bool) -> Iterator[tuple[int, Row]]:
    """From the header on, each row that is not empty, with the line on which it starts."""
    lines = islice(io.StringIO(file.text), header.line - 1, None)
    reader = csv.reader(lines, delimiter=header.separator, strict=strict)
    line = header.line
    try:
        for row in reader:
            if "".join(row).strip():
                yield line, row
            line = header.line + reader.line_num
    except csv.Error:
        raise InputError(_UNREADABLE, file.name, line) from None


def forgiving_rows(text: str, separator: str) -> list[Row]:
    """The rows that are not empty. A stray quotation mark does not swallow the lines below it."""
    try:
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
        )
        rows = list(reader)
    except csv.Error:
        rows = [line.split(separator) for line in text.split("\n")]
    return [row for row in rows if "".join(row).strip()]
