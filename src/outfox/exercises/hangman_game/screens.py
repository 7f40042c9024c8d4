"""Finds boards and words in what a game printed, among its sentences, rules and pictures."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from outfox.hangman.patterns import BLANK, Board

BLANKS = "_-*"
OTHER_BLANKS = ".?#~+•·□"  # against the rules, but no reason to stop playing

_GAP = r"""[ \t,'"|\[\]()]"""  # what may stand between two places of a board
_MARKS = r"\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e"  # accents and vowel signs, which \w leaves out
_WIDE_BLANK = re.compile(r"(?<!\S)___?(?!\S)")
_PIECE = re.compile(r"[\w*-]+")
_SPELT_OUT = re.compile(r"[^\W\d_]( ?[^\w\s] ?|_)[^\W\d_](?:\1[^\W\d_])+")  # b-a-k-e-r
_LONGEST_LINE, _SHAPE = 400, 8


class Style(NamedTuple):
    """How a game prints its board."""

    blanks: str = BLANKS
    shape: str = ""  # of the start of its line, with an x for each word or number


class Sighting(NamedTuple):
    board: Board
    style: Style

    @property
    def has_letters(self) -> bool:
        return bool(self.board.strip(BLANK))


def small(text: str) -> str:
    """A letter at a time, so that its neighbours make no difference."""
    return text.lower() if text.isascii() else "".join(each.lower()[0] for each in text)


@lru_cache(maxsize=1_024)  # a game's screens come again, and probe and judge both read them
def boards(screen: str, length: int, blanks: str = BLANKS) -> list[Sighting]:
    """All that could be a board with `length` places, of which one or more are blank."""
    lines = [line[:_LONGEST_LINE] for line in small(screen).split("\n")]
    lines += [_WIDE_BLANK.sub(BLANK, line) for line in lines if "__ " in line]
    return [
        Sighting(
            cells.replace(blank, BLANK),
            Style(blank, _PIECE.sub("x", line.replace(blank, BLANK))[:_SHAPE]),
        )
        for line in lines
        for blank in blanks
        if blank in line
        for run in _runs(blank).findall(line)
        for cells in _stretches(re.split(f"{_GAP}+", run), length, blank)
    ]


def board_in(
    screen: str, length: int, guessed: str, style: Style, only_in_style: bool = False
) -> Board | None:
    """The likeliest board. A rule or a gallows can look like an empty one, but has no letters."""
    seen = boards(screen, length, style.blanks)
    fitting = [each for each in seen if set(each.board) <= {BLANK, *guessed}]
    in_style = [each for each in fitting if each.style == style]
    if only_in_style and not in_style:
        return None
    fitting = in_style or fitting
    lettered = [each for each in fitting if each.has_letters]
    if lettered and not _is_table(lettered):
        return lettered[-1].board
    odd = [each for each in seen if each.style.blanks == BLANK]  # with a letter nobody guessed
    return next((each.board for each in reversed(fitting or odd)), None)


def words_in(screen: str, words: Sequence[str]) -> list[str]:
    """Those of `words` that are printed, whole or a letter at a time."""
    if not words:
        return []
    text = small(screen)
    pieces = set(re.findall(r"[^\W\d_]+", text))
    pieces.update(run[0].replace(run[1], "") for run in _SPELT_OUT.finditer(text))
    spelt = re.sub(rf"{_GAP}+", " ", text)
    return [
        word
        for word in words
        if word in pieces or " ".join(word) in spelt or (not word.isalpha() and word in text)
    ]


@cache
def _runs(blank: str) -> re.Pattern[str]:
    """Matches letters and blanks, with the gaps between them."""
    cells = rf"(?:[^\W\d]|[{re.escape(''.join({*BLANKS, blank}))}{_MARKS}])+"
    return re.compile(rf"{cells}(?:{_GAP}{{1,5}}{cells})*")


def _is_table(lettered: list[Sighting]) -> bool:
    """Whether these are the patterns of rival families, and not one board before and after."""
    places = zip(*(each.board for each in lettered), strict=True)
    return any(not set(place) <= {BLANK, place[-1]} for place in places)


def _stretches(pieces: list[str], length: int, blank: str) -> Iterator[str]:
    """Neighbouring pieces that make `length` places, and leave none of these blanks beside them."""
    others = set(BLANKS) - {blank}
    for start in range(len(pieces)):
        if start and blank in pieces[start - 1]:
            continue
        cells, end = "", start
        while len(cells) < length and end < len(pieces):
            cells, end = cells + pieces[end], end + 1
        is_cut_short = end < len(pieces) and blank in pieces[end]
        if len(cells) == length and blank in cells and others.isdisjoint(cells):
            yield from [] if is_cut_short else [cells]
