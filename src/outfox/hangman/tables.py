"""Finds the words in a table: CSV with any usual separator, or the bars of Markdown.

A table's shape says which columns could be the words. What its headings mean never does.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from outfox import csvfile
from outfox.csvfile import Row
from outfox.errors import InputError
from outfox.hangman.headings import names_words, stands_out
from outfox.hangman.letters import is_word
from outfox.wording import listing, printable, shortened

Column = str | int | None  # a heading, a number from 1, ALL, or None if nobody has chosen

ALL = "all"
DELIMITERS = "\t;|,"  # of equally frequent ones, the first is the least likely to be punctuation
_MOST_TITLE_ROWS = 10
_MOST_OFFERED = 50  # columns


class ColumnError(InputError):
    """Somebody must choose a column. `choices` has the first cell of each, by its number."""

    def __init__(self, problem: str, file: str, choices: dict[int, str], headed: bool) -> None:
        self.problem, self.choices, self.headed = problem, choices, headed
        super().__init__(self.advising('column="NAME", column=NUMBER or column="all"'), file)

    def advising(self, syntax: str) -> str:
        """The cause, for someone who chooses by typing `syntax`."""
        columns = listing(f'{number} ("{cell}")' for number, cell in self.choices.items())
        return f"{self.problem} The columns with words are {columns}. Choose with {syntax}."

    def every_choice(self) -> list[str | int]:
        """What someone might answer. An upgrade tries each, to find what an old release read."""
        headings = [cell for cell in self.choices.values() if is_word(cell)]
        return [ALL, *self.choices, *headings]


class Table(NamedTuple):
    rows: list[Row]
    top: int  # the number of title rows
    headed: bool  # whether the row below those is a heading
    of_words: list[int]  # the columns that could be the words, from 0

    def error(self, problem: str, file: str) -> ColumnError:
        tops = dict(enumerate(self.rows[self.top]))
        columns = self.of_words[:_MOST_OFFERED] or [0]
        choices = {n + 1: shortened(printable(tops.get(n, "").strip()), 30) for n in columns}
        return ColumnError(problem, file, choices, self.headed)


def filled(row: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in row if cell.strip("-: \t\n")]  # Markdown's rule is no cell


def is_table(rows: Sequence[Row]) -> bool:
    """Most rows have a separator, and it parts two cells. One long row is only a list."""
    parted = sum(len(row) > 1 for row in rows)
    return parted > 1 and 2 * parted > len(rows) and any(len(filled(row)) > 1 for row in rows)


def table_of(rows: list[Row]) -> Table:
    # A lone cell may be a title, and so may a row such as "Name:, Date:".
    cells = map(filled, rows[:_MOST_TITLE_ROWS])
    top = next((n for n, row in enumerate(cells) if len(row) > 1 and any(map(is_word, row))), 0)
    first, below = rows[top], rows[top + 1 :] or rows[top:]
    widest = max(len(first), sorted(map(len, below))[len(below) // 2])
    columns = [filled(each) for each in zip_longest(*(r[:widest] for r in below), fillvalue="")]
    of_words = [n for n, each in enumerate(columns) if 3 * sum(map(is_word, each)) > len(each)]
    return Table(rows, top, _is_heading(first, columns), of_words)


def named(rows: Sequence[Row], name: str) -> tuple[int, list[int]] | None:
    """The number of the row that has this heading, and the columns that it heads."""
    wanted, found = csvfile.plain(name), None
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if columns := [n for n, cell in enumerate(row) if csvfile.plain(cell) == wanted]:
            if len(filled(row)) > 1:
                return number, columns
            found = found or (number, columns)  # a title may be the same as a heading below it
    return found


def cells_in(rows: Sequence[Row], columns: Sequence[int]) -> list[str]:
    wanted = set(columns)
    return [cell for row in rows for column, cell in enumerate(row) if column in wanted]


def _is_heading(row: Row, columns: list[list[str]]) -> bool:
    """It alone has capitals, or has a word above phrases or numbers, or says only "Words"."""
    pairs = [(top.strip(), below) for top, below in zip(row, columns, strict=False) if below]
    initials = [(top, [cell[0] for cell in below]) for top, below in pairs if len(below) > 1]
    if initials and all(stands_out(*pair) for pair in initials):
        return True
    return any(
        names_words(top) or (is_word(top) and not any(map(is_word, below))) for top, below in pairs
    )
