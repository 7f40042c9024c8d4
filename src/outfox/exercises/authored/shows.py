"""Looks for a check's texts on a screen, in order, whatever their capitals and spacing."""

import re
import unicodedata
from collections.abc import Sequence

_APOSTROPHES = str.maketrans("‘’", "''")
# 5 is not in 15, -5, 0.5 or 5.5, but it is in 5.0.
_START_OF_NUMBER = r"(?<!\d)(?<!\d\.)(?<!(?<![\w-])-)"
_END_OF_NUMBER = r"(?!\d|\.\d*[1-9])"
_END_OF_FRACTION = r"(?!\d*[1-9])"


def first_missing(texts: Sequence[str], screen: str, rivals: Sequence[str] = ()) -> int | None:
    """The place among `texts` of the first that does not follow those before it."""
    screen = plain(screen)
    for rival in rivals:
        screen = _pattern(rival, is_whole=True).sub("\0", screen)
    position = 0
    for number, text in enumerate(texts):
        if not (found := _pattern(text).search(screen, position)):
            return number
        position = found.end()
    return None


def holds(screen: str, text: str) -> bool:
    return first_missing([text], screen) is None


def plain(text: str) -> str:
    """With one space for each run of them."""
    return " ".join(unicodedata.normalize("NFC", text.casefold()).translate(_APOSTROPHES).split())


def _pattern(text: str, is_whole: bool = False) -> re.Pattern[str]:
    """A space between two digits matters. A rival must start a word: "no" is not in "piano"."""
    text = plain(text)
    pieces = re.findall(r"\d+(?:\.\d+)?|\S", text)
    pattern = ""
    for piece in pieces:
        pattern += " ?" if pattern else r"(?<![^\W\d])" * is_whole
        if piece[0].isdecimal():
            start = r"(?<!\d)" if pattern.strip(" ?") else _START_OF_NUMBER
            end = _END_OF_FRACTION + "0*" if "." in piece else _END_OF_NUMBER + r"(?:\.0+)?"
            pattern += start + re.escape(piece) + end
        else:
            pattern += re.escape(piece)
    return re.compile(pattern)
