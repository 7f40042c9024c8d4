"""Finds the words in a table: CSV with any usual separator, or the bars of Markdown."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from outfox.csvfile import Row
from outfox.hangman.headings import stands_out
from outfox.hangman.letters import is_word

DELIMITERS = "\t;|,"  # of equally frequent ones, the first is the least likely to be punctuation
_HEADINGS = ("word", "words", "vocabulary", "spelling", "spellings", "term", "terms")  # best first
_IN_A_HEADING = {*_HEADINGS, "key", "list", "new", "sight", "target", "vocab"}
_OTHER_HEADINGS = {"definition", "meaning", "clue", "hint", "example", "sentence", "translation"}
_OTHER_HEADINGS |= {"definición", "définition", "definizione", "definição", "significado"}
_OTHER_HEADINGS |= {"bedeutung", "betekenis", "znaczenie", "значение", "перевод"}
_MOST_TITLE_ROWS = 10


def filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def named_columns(rows: Sequence[Row]) -> tuple[int, list[int]] | None:
    """The number of the heading's row, and the columns that it names as words."""
    found = None
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        ranks = [_rank(cell) for cell in row]
        if len(row) > 1 and (best := min(ranks)) < len(_HEADINGS):
            columns = [column for column, rank in enumerate(ranks) if rank == best]
            if any(is_word(cell.strip()) for cell in cells_in(rows[number + 1 :], columns)):
                found = number, columns
        # A lone cell may be a title, and so may a row such as "Name:, Date:".
        if len(filled(row)) > 1 and (found or any(map(is_word, filled(row)))):
            break
    return found


def only_word_column(rows: Sequence[Row]) -> tuple[int, int] | None:
    """The number of rows above the words, and the one column that has single words throughout."""
    above = next((number for number, row in enumerate(rows) if len(filled(row)) > 1), len(rows))
    if len(rows) < 2 or 2 * sum(len(filled(row)) > 1 for row in rows) <= len(rows):
        return None
    above += _is_heading(rows[above], rows[above + 1 :])
    body = rows[above:]
    widest = sorted(map(len, body))[len(body) // 2]  # a column beyond is empty in most rows
    columns = [filled([*cells]) for cells in zip_longest(*(r[:widest] for r in body), fillvalue="")]
    of_words = [n for n, cells in enumerate(columns) if cells and all(map(is_word, cells))]
    if len(of_words) != 1 or 2 * len(columns[of_words[0]]) <= len(body):
        return None
    return above, of_words[0]


def doubtful_heading(rows: Sequence[Row], column: int) -> str:
    """The column's first word, if it alone has a capital or its row alone has no phrase. Or ""."""
    first, *others = [cell.strip() for cell in cells_in(rows, [column])] or [""]
    has_phrase = [" " in "".join(filled(row)) for row in rows]
    is_terse = len(rows) > 2 and not has_phrase[0] and all(has_phrase[1:])
    return first if is_word(first) and (is_terse or stands_out(first, others)) else ""


def cells_in(rows: Sequence[Row], columns: Sequence[int]) -> list[str]:
    wanted = set(columns)
    return [cell for row in rows for column, cell in enumerate(row) if column in wanted]


def names_words(cell: str) -> bool:
    return _rank(cell) < len(_HEADINGS)


def _rank(cell: str) -> int:
    """How surely a heading such as "Key terms" or "Word 2" names words. 0 is surest."""
    parts = set(re.findall(r"[^\W\d_]+", cell.lower()))
    ranks = [rank for rank, heading in enumerate(_HEADINGS) if heading in parts]
    return ranks[0] if ranks and parts <= _IN_A_HEADING else len(_HEADINGS)


def _is_heading(row: Row, below: Sequence[Row]) -> bool:
    """It says "Meaning" or the like, alone has capitals, or names a column of numbers."""
    if not below:
        return False
    # "example" is an entry if it has a definition or a count beside it, and single words below.
    is_defined = any(re.search(r"[\s\d]", cell) for cell in filled(row))
    for column, cell in enumerate(row):
        if cell.strip().lower().removesuffix("s") in _OTHER_HEADINGS and not (
            is_defined and all(map(is_word, filled(cells_in(below, [column]))))
        ):
            return True
    initials = [[cell.strip()[:1] for cell in cells_in(below, [n])] for n in range(len(row[:10]))]
    if all(map(stands_out, row, initials)):
        return True
    pairs = zip(row, below[0], strict=False)
    return any(under.strip().isdecimal() and re.search(r"[^\d\s.,]", top) for top, under in pairs)
