"""How a word list is laid out: numbered, with counts or definitions, or as a table.

The layout is told from the first piece of the text, and then applied to every piece.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from outfox import csvfile
from outfox.hangman import headings, tables
from outfox.hangman.letters import is_word, visible
from outfox.hangman.tables import Column, Table
from outfox.wording import shortened

_PIECE = 1 << 18  # characters read at a time, so that a large list never exists as single words
_SEPARATOR = re.compile("[,;\t\n]")
_BULLETS = "•◦▪▫■□●○‣⁃·☐☑✓✔★→➢►\uf0b7\uf0a7"  # the last two are Word's
_SPACE = r"[^\S\n]"
_DASH = "[-\u2013\u2014]"
_MARKER = re.compile(
    rf"^{_SPACE}*(?:\(?\d{{1,9}}(?:[.):]+|{_SPACE}+{_DASH})|\(?[a-z]\)|[a-z]\.{_SPACE}"
    rf"|[{_BULLETS}]|(?:{_DASH}|[*+]){_SPACE}(?:\[[ x]\])?){_SPACE}*(?=[^\s\d])",
    re.MULTILINE,
)
# These are markers only if most lines have them, since "-ing" and "12 March" are not marked.
_BARE_MARKER = re.compile(r"^ *(?:[-*]|\d+ +)(?=[^\W\d])", re.MULTILINE)
_SUB_BULLET = re.compile(r"^[ \t]*[o§](?:\t|  )", re.MULTILINE)  # Word's, as plain text
_NEXT_COLUMN = re.compile(
    rf"(?<=[^\W\d])(?:[,;]|\t[ \t]*| [ \t]+)(?=(?:\d{{1,3}}[.)]|[{_BULLETS}])[ \t]*[^\W\d])"
)
_COUNT = re.compile(r"(?<=[^\s\d,;|]) +\(?\d[\d.,]*\)? *$", re.MULTILINE)
_DEFINITION = re.compile(rf"^( *[^\s,;|:=]+)(?: +(?:{_DASH}+|=) |: |\u2014| +\().*", re.MULTILINE)
_AFFIX_FLAGS = re.compile(r"[/\t].*")
_FEW_TITLES = 3
_FIRST_BAR = re.compile(r"^ *\|(?=.*\| *$)", re.MULTILINE)  # of a row in Markdown
_EVERY_CELL = "Took every cell as a word, and any heading too."


class Entries(NamedTuple):
    pieces: Iterator[str]  # of text, with one entry a line
    notes: list[str]  # on what was left out


def entries_in(text: str, name: str, column: Column = None) -> Entries:
    """Raises ColumnError if several columns could be the words, or `column` is not there."""
    rest = map(visible, _pieces(text))
    if "|" in text:
        rest = map(partial(_FIRST_BAR.sub, ""), rest)
    head = next(rest, "")
    if isinstance(column, str):
        column = csvfile.plain(column) or None
        column = int(column) if column and re.fullmatch("[0-9]{1,9}", column) else column
    # A table with a heading is read as it stands: its definitions may have bullets of their own.
    rows, _ = _rows(head)
    is_named = isinstance(column, str) and tables.named(rows, column)
    if is_named or (tables.is_table(rows) and (t := tables.table_of(rows)).headed and t.of_words):
        return _cells_or_column(head, rest, name, column)
    return _lines(head, rest, name, column)


def _rows(head: str) -> tuple[list[csvfile.Row], str]:
    """With their delimiter. Of a plain list, only enough of them to find a heading in."""
    delimiter = csvfile.commonest_separator(head, tables.DELIMITERS)
    return csvfile.forgiving_rows(head if delimiter in head else head[:1000], delimiter), delimiter


def _lines(head: str, rest: Iterator[str], name: str, column: Column) -> Entries:
    """Take off what stands before and after the word of each line."""
    notes = []

    def apply(step: Callable[[str], str]) -> None:
        nonlocal head, rest
        head, rest = step(head), map(step, rest)

    if _is_hunspell(head, name):
        head = re.sub(r"\A\s*\d+ *\n", "", head)
        apply(lambda piece: _AFFIX_FLAGS.sub("", piece))
        notes.append("Left out the flags of this Hunspell dictionary.")
    if _on_most_lines(_BARE_MARKER, head):
        apply(lambda piece: _BARE_MARKER.sub("- ", piece))
    if _MARKER.search(head) or _on_most_lines(_SUB_BULLET, head):
        apply(lambda piece: _NEXT_COLUMN.sub("\n", _SUB_BULLET.sub("- ", piece)))
        if titles := _titles(head.split("\n")):
            example = _quoted(next(iter(titles.values())))
            notes.append(f"Left out lines with no number or bullet, such as {example}.")
        apply(_unmarked)
    heading_line, head = _without_heading(head)
    if heading_line:
        notes.append(f"Left out the heading {_quoted(heading_line)}.")
    sections, head = headings.without_section_titles(head)
    if sections:
        notes.append(f"Left out the heading of each group, such as {_quoted(sections[0])}.")
    if _on_most_lines(_COUNT, head):
        apply(lambda piece: _COUNT.sub("", piece))
        notes.append("Left out the number after each word.")
    elif _on_most_lines(_DEFINITION, head):
        labels, head = headings.without_labels(head)
        notes += [f"Left out the heading {_quoted(label)}." for label in labels]
        apply(_defined_words)
        notes.append("Took the first word of each line, and left out the definitions.")
    entries, more = _cells_or_column(head, rest, name, column)
    return Entries(entries, notes + more)


def _cells_or_column(head: str, rest: Iterator[str], name: str, column: Column) -> Entries:
    rows, delimiter = _rows(head)
    is_table = tables.is_table(rows)
    if rows and column != tables.ALL and (is_table or column not in (None, 1)):
        table = tables.table_of(rows)
        if column is not None or table.of_words:
            above, columns, notes = _chosen(table, name, column)
            rows = csvfile.forgiving_rows(head, delimiter)
            return Entries(_columns(rows, above, columns, rest, delimiter), notes)
    if delimiter not in head:
        return Entries(map(_split, chain([head], rest)), _doubt(headings.doubtful(head)))
    notes = [_EVERY_CELL] if any(len(tables.filled(row)) > 1 for row in rows) else []
    notes += _doubt(headings.doubtful("\n".join(tables.cells_in(rows, [0]))))
    return Entries((_cells(piece, delimiter) for piece in chain([head], rest)), notes)


def _chosen(table: Table, name: str, column: Column) -> tuple[int, list[int], list[str]]:
    """The number of rows above the words, the columns that have them, and notes."""
    if isinstance(column, str):
        if not (named := tables.named(table.rows, column)):
            raise table.error(f"No column has the heading {_quoted(column)}.", name)
        row, columns = named
        heading = _quoted(table.rows[row][columns[0]])
        return row + 1, columns, [f"Took the words under {heading}, and left out the rest."]
    if column is None and len(table.of_words) > 1:
        raise table.error("Several columns of this table could be the words.", name)
    number = table.of_words[0] + 1 if column is None else column
    above = table.top + table.headed
    cells = tables.filled(tables.cells_in(table.rows[above:], [number - 1]))
    if not any(is_word(_MARKER.sub("", cell)) for cell in cells):
        raise table.error(f"There are no words in column {number}.", name)
    notes = [f"Took column {number}, and left out the rest."]
    notes += [f"Left out the heading {_quoted(' '.join(row))}." for row in table.rows[:above]]
    if not table.headed and (column or headings.stands_out(cells[0], cells[1:])):
        notes += _doubt(cells[0])
    return above, [number - 1], notes


def _doubt(entry: str) -> list[str]:
    if not entry:
        return []
    return [f"Took {_quoted(entry)} as a word. If it is a heading, delete its line."]


def every_entry(text: str) -> Iterator[str]:
    """With no regard to a layout: whatever stands between commas, semicolons, tabs or line ends."""
    return (_split(visible(piece)) for piece in _pieces(text))


def _pieces(text: str) -> Iterator[str]:
    """They end with a line, and outside quotes, unless that is too far off."""
    start = 0
    while start < len(text):
        end, furthest = start + _PIECE, start + 2 * _PIECE
        quotes = text.count('"', start, end)
        while line_end := text.find("\n", end, furthest) + 1:
            quotes, end = quotes + text.count('"', end, line_end), line_end
            if quotes % 2 == 0:
                break
        if text[end - 1 : end] != "\n":
            separator = _SEPARATOR.search(text, end)
            end = separator.end() if separator else len(text)
        yield text[start:end]
        start = end


def _on_most_lines(pattern: re.Pattern[str], text: str) -> bool:
    """One line is not enough to tell: it may be a title such as "Week 3"."""
    lines = [line for line in text.split("\n", 1000)[:1000] if line.strip()]
    matches = sum(bool(pattern.search(line[:200])) for line in lines)
    return matches == len(lines) > 0 or (matches > 1 and 3 * matches >= 2 * len(lines))


def _is_hunspell(head: str, name: str) -> bool:
    announced = name.lower().endswith(".dic") or re.match(r"\s*\d+ *\n", head)
    return "/" in head and bool(announced or _on_most_lines(re.compile(r"\w/[A-Z]+$"), head))


def _titles(lines: list[str]) -> dict[int, str]:
    """The unmarked lines above a marked one, unless they are so many that they are the list."""
    marked = {number for number, line in enumerate(lines) if _MARKER.match(line)}
    others = {n: line for n, line in enumerate(lines) if n not in marked and line.strip()}
    first, last = min(marked, default=0), max(marked, default=0)
    # Lines among the marked ones may be definitions, and then so is one below the last.
    among = any(first < number < last for number in others)
    titles = {number: line for number, line in others.items() if number < last + 2 * among}
    return titles if len(titles) <= len(marked) + _FEW_TITLES * (len(marked) > 1) else {}


def _unmarked(piece: str) -> str:
    lines = piece.split("\n")
    for number in _titles(lines):
        lines[number] = ""
    return _MARKER.sub("", "\n".join(lines))


def _without_heading(head: str) -> tuple[str, str]:
    """A line such as "Words" above all the words, and the text without it."""
    lines = head.split("\n", 10)
    for number, line in enumerate(lines[:10]):
        if headings.names_words(line) and not _SEPARATOR.search(line.strip(",;\t ")):
            return line, "\n".join(lines[:number] + lines[number + 1 :])
        if any(cell.strip(' "').isalpha() for cell in _SEPARATOR.split(line)):
            break
    return "", head


def _defined_words(piece: str) -> str:
    first = _DEFINITION.search(piece)
    return _DEFINITION.sub(r"\1", piece[first.start() if first else 0 :])


def _columns(
    rows: list[csvfile.Row], above: int, columns: list[int], pieces: Iterator[str], delimiter: str
) -> Iterator[str]:
    headings = rows[:above]  # a long table may repeat them
    for part in chain(
        [rows[above:]], (csvfile.forgiving_rows(piece, delimiter) for piece in pieces)
    ):
        cells = tables.cells_in([row for row in part if row not in headings[-1:]], columns)
        lines = "\n".join(cell.replace("\n", " ") for cell in cells if cell.strip("-: "))
        yield _MARKER.sub("", lines)


def _cells(piece: str, delimiter: str) -> str:
    if '"' in piece:
        # A cell that holds the delimiter or a line end was quoted, and stays one entry.
        piece = "\n".join(
            _SEPARATOR.sub(" ", cell) if delimiter in cell or "\n" in cell else cell
            for row in csvfile.forgiving_rows(piece, delimiter)
            for cell in row
        )
    return _MARKER.sub("", _split(piece.replace(delimiter, "\n")))


def _split(piece: str) -> str:
    return piece.replace(",", "\n").replace(";", "\n").replace("\t", "\n")


def _quoted(text: str) -> str:
    return '"' + shortened(text.strip(' \t,;"'), 30) + '"'
