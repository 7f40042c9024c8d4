"""Finds boards and words in what a game printed, among its sentences, rules and pictures."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from outfox.hangman.patterns import BLANK, Board

BLANKS = "_-*"  # that the handout allows
NOTHING = "∅"  # stands for a blank that is printed as '', in a list

_RULES = ".-*=#~!:<>/"
_GAP = r"""[ \t,'"|\[\]()]"""  # what may stand between two places of a board
# \w leaves out accents and vowel signs.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
_LETTER = rf"(?:[^\W\d_]|[{_MARKS}])"
_WORD = re.compile(f"{_LETTER}+")
_SIGN = re.compile(rf"""[^\w\s,'"|\[\](){_MARKS}]|_""")
_APOSTROPHE = re.compile(r"(?<=[a-z])'(?=[a-z])")
# Where a board meets a sentence, as in "_ _ eYou have" and "Word - a--e".
_RUN_IN = re.compile(r"(?<=[a-z_*-])(?=[A-Z][a-z]{2})|(?<=[a-z]{3}) - (?=[\w-]{3})")
_WIDE_BLANK = re.compile(r"(?<![^\s|])___?(?![^\s|])")
_UNDERLINED = re.compile(r"(?<!\S)_\w_(?: +_\w_)+(?!\S)")  # ___ _a_ ___
_COLUMN = re.compile(r"(?m)(?:^ *[^\W\d] *\n){3,}")  # a board with a line for each place
_SPELT_OUT = re.compile(r"[^\W\d_]( ?[^\w\s] ?|_)[^\W\d_](?:\1[^\W\d_])+")  # b-a-k-e-r
_LAST_LINES = 3
_LONGEST_LINE, _LONGEST_BOARD, _SHORTEST_RULE, _LABEL = 400, 30, 15, 12
_LONGEST_PAIR = 48  # of boards on one line


class Style(NamedTuple):
    """How a game prints its board."""

    blank: str = BLANK
    label: str = ""  # the last letters before it on its line
    is_spaced: bool = False


class Sighting(NamedTuple):
    board: Board
    style: Style

    @property
    def letters(self) -> set[str]:
        return set(self.board) - {BLANK}


def small(text: str) -> str:
    """A letter at a time, so that its neighbours make no difference."""
    return text.lower() if text.isascii() else "".join(each.lower()[0] for each in text)


def words_of(text: str) -> list[str]:
    return _WORD.findall(small(text))


@lru_cache(maxsize=2_048)  # a game's screens come again, and probe and judge both read them
def boards(screen: str, blank: str | None = None) -> list[Sighting]:
    """All that could be a board with one blank or more. With None, any sign may be the blank."""
    screen = _APOSTROPHE.sub("", small(_RUN_IN.sub(": ", screen))).replace("''", NOTHING)
    lines = [line[:_LONGEST_LINE] for line in _in_rows(screen).split("\n")]
    lines += [_WIDE_BLANK.sub(BLANK, line) for line in lines if "__ " in line]
    return [
        sighting
        for line in lines
        for sign in ([blank] if blank else dict.fromkeys(_SIGN.findall(line)))
        if sign in line
        for sighting in _latest(list(_boards_in_line(line, sign)))
    ]


def board_in(
    screen: str, length: int, letters: str, style: Style, earlier: Board | None = None
) -> Sighting | None:
    """The likeliest board. A rule or a gallows can look like an empty one, but has no letters."""
    seen = of_length(screen, length, style.blank)
    fitting = [each for each in seen if each.letters <= set(letters)]
    if earlier and earlier.strip(BLANK):  # letters beside a board give it several readings
        fitting = [each for each in fitting if continues(each.board, earlier)] or fitting
    in_style = [each for each in fitting if each.style == style]
    lettered = [each for each in in_style or fitting if each.letters]
    if lettered and not _is_table(lettered):
        return lettered[-1]
    odd = [each for each in seen if each.style == style and each.board.count(BLANK) > 1]
    return next(reversed(in_style or fitting or odd), None)


def of_length(screen: str, length: int, blank: str) -> list[Sighting]:
    """Two boards side by side look like one of twice the length."""
    seen = boards(screen, blank)
    if single := [each for each in seen if len(each.board) == length]:
        return single
    pairs = (each for each in seen if len(each.board) == 2 * length)
    return [Sighting(half, each.style) for each in pairs if (half := fuller_half(each.board))]


def fuller_half(pair: Board) -> Board | None:
    """If both halves could be boards of one game."""
    halves = pair[: len(pair) // 2], pair[len(pair) // 2 :]
    fuller, other = sorted(halves, key=lambda half: half.count(BLANK))
    return fuller if continues(fuller, other) else None


def continues(board: Board, earlier: Board) -> bool:
    places = zip(board, earlier, strict=False)
    return len(board) == len(earlier) and all(old in (new, BLANK) for new, old in places)


def likeliest_style(screen: str) -> Style | None:
    """Of an empty board. A rule of dashes or stars is taken for one only if it is short."""
    for blank, longest in (BLANK, _LONGEST_BOARD), ("-", _SHORTEST_RULE), ("*", _SHORTEST_RULE):
        empty = [each for each in boards(screen, blank) if not each.letters]
        if found := [each for each in empty if 2 < len(each.board) < longest]:
            return found[-1].style
    return None


def showing(letter: str, before: str, after: str, typed: str = "") -> list[Sighting]:
    """What could be a board that has gained this letter, the longest first.

    `typed` are the letters that were guessed earlier. Another may be a gift of the game's.
    """
    earlier = {(each.board, each.style.blank) for each in boards(before)}
    changed, fresh = [], []
    for each in reversed(boards(after)):
        board, blank = each.board, each.style.blank
        is_long_enough = len(board) >= (2 if blank == BLANK else 3 if blank in BLANKS else 4)
        others = "".join(BLANK if c in (letter, *typed) else c for c in board)
        has_a_word = any(len(piece) > 1 for piece in others.split(BLANK))
        if letter not in board or not is_long_enough or has_a_word or (board, blank) in earlier:
            continue
        was = re.compile(re.escape(board).replace(letter, f"[{letter}{BLANK}]"))
        if any(sign == blank and was.fullmatch(old) for old, sign in earlier):
            changed.append(each)
        # With no board before it, this could be an echo beside a rule, as in "e ---" or "e...".
        elif not others.strip(BLANK) and (blank not in _RULES or letter in board[1:-1]):
            fresh.append(each)
    return sorted(changed or fresh, key=lambda each: -len(each.board))


def may_show(letter: str, before: str, after: str) -> bool:
    """Whether the letter has taken the place of a sign or a space, in a board of any kind."""
    old_lines = set(small(before).split("\n"))
    for line in set(small(after).split("\n")) - old_lines:
        for place in (place for place, each in enumerate(line) if each == letter):
            start, following = line[:place], line[place + 1 : place + 2].strip(letter)
            if following.isalpha() or start[-1:].isalpha():
                continue  # part of a word
            rests = [old[place:] for old in old_lines if old.startswith(start) and old[place:]]
            if any(not rest[0].isalnum() and rest[1:].startswith(following) for rest in rests):
                return True
    return False


def words_in(screen: str, words: Iterable[str]) -> list[str]:
    """Those of `words` that are printed, whole or a letter at a time."""
    text = _in_rows(small(screen))
    pieces = set(_WORD.findall(text))
    pieces.update(run[0].replace(run[1], "") for run in _SPELT_OUT.finditer(text))
    spelt = re.sub(rf"{_GAP}+", " ", text)
    joined = spelt.replace(" ", "")  # a phrase is played as one word
    return [
        word
        for word in words
        if word in pieces or (word in joined and (len(word) > 6 or " ".join(word) in spelt))
    ]


def prompt_of(screen: str) -> list[str]:
    """Its last word, which stays the same from one guess to the next."""
    return words_of(screen.rstrip().rpartition("\n")[2])[-1:]


def likeness(screen: str, other: str) -> int:
    """How many words and signs at their ends are the same, whatever the length of a board."""
    pairs = zip(_pieces(screen), _pieces(other), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def ends_alike(screen: str, other: str) -> bool:
    """Whether they have their last lines in common. A greeting may come before those."""
    last_lines = "\n".join([line for line in other.split("\n") if line.strip()][-_LAST_LINES:])
    return likeness(screen, other) >= len(_pieces(last_lines))


def _pieces(screen: str) -> list[tuple[str, int]]:
    """An upright stroke has its column, or one part of a gallows would pass for another."""
    found = (m for line in screen.split("\n") for m in re.finditer(r"[^\W_]+|[^\s,'_*-]", line))
    return [(m[0], m.start() if m[0] == "|" else 0) for m in found][::-1]


def _in_rows(screen: str) -> str:
    """With each board on one line, and one character for each of its places."""
    screen = _UNDERLINED.sub(lambda row: " ".join(place[1] for place in row[0].split()), screen)
    return _COLUMN.sub(lambda column: " ".join(column[0].split()) + "\n", screen)


def numbers_in(screen: str) -> set[int]:
    return set(map(int, re.findall(r"(?:(?<![\w-])-)?\d{1,6}", screen)))


@cache
def _runs(blank: str) -> re.Pattern[str]:
    """Matches letters and blanks, with the gaps between them."""
    cells = rf"(?:{_LETTER}|{re.escape(blank)})+"
    return re.compile(rf"{cells}(?:{_GAP}{{1,5}}{cells})*")


def _boards_in_line(line: str, blank: str) -> Iterator[Sighting]:
    """Neighbouring pieces that leave no blank beside them."""

    def comes_to_a_blank(pieces: list[str]) -> bool:
        return blank in next((each for each in pieces if len(each) > 1 or each == blank), "")

    for run in _runs(blank).finditer(line):
        pieces = re.split(f"{_GAP}+", run[0]) if blank in run[0] else []
        for start in range(len(pieces)):
            if comes_to_a_blank(pieces[:start][::-1]):
                continue
            label = "".join(_WORD.findall(line[: run.start()] + "".join(pieces[:start])))
            for end in range(start + 1, len(pieces) + 1):
                if len(cells := "".join(pieces[start:end])) > _LONGEST_PAIR:
                    break
                if blank in cells and not comes_to_a_blank(pieces[end:]):
                    style = Style(blank, label[-_LABEL:], is_spaced=end > start + 1)
                    yield Sighting(cells.replace(blank, BLANK), style)


def _latest(line: list[Sighting]) -> list[Sighting]:
    """Without a board that is followed on its line by a fuller one, as in "a__ -> at_"."""
    return [
        each
        for place, each in enumerate(line)
        if not any(
            later.board != each.board and continues(later.board, each.board)
            for later in line[place + 1 :]
        )
    ]


def _is_table(lettered: list[Sighting]) -> bool:
    """Whether these are the patterns of rival families, and not one board before and after."""
    places = zip(*(each.board for each in lettered), strict=True)
    return any(not set(place) <= {BLANK, place[-1]} for place in places)
