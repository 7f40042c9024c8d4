"""What counts as a letter in any alphabet, how it is shown and how it is guessed."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

# Direction marks, joiners and the soft hyphen.
_INVISIBLE = re.compile("[\xad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069]")
_HEBREW_FINAL_FORMS = dict(zip("ךםןףץ", "כמנפצ", strict=True))
DOTLESS_I, DOTTED_CAPITAL_I = "\u0131", "\u0130"


class Spelling(NamedTuple):
    """A game is played with the plain forms of letters. This leads back to the list's own."""

    turkish: bool
    words: Mapping[str, str]  # by their plain forms, where those differ

    def of(self, word: str) -> str:
        return self.words.get(word, word)


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def is_turkish(text: str) -> bool:
    """Whether I is the capital of the dotless i here, as in Turkish and Azerbaijani."""
    return any(sign in text for sign in (DOTLESS_I, DOTTED_CAPITAL_I, "I\u0307"))


def small(text: str, turkish: bool = False) -> str:
    """In small letters, each joined to its accent. A letter stays one letter."""
    if not turkish and text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFC", text).replace(DOTTED_CAPITAL_I, "i")
    if turkish:
        text = text.replace("I", DOTLESS_I)
    # Some accents combine with a small letter but not with its capital.
    return unicodedata.normalize("NFC", text.lower())


def plain(text: str) -> str:
    """Small letters as they are guessed: a final form, as in Greek or Hebrew, by its plain one."""
    if not text.isascii():
        for letter in set(text):
            text = text if _plain(letter) == letter else text.replace(letter, _plain(letter))
    return text


def is_word(text: str) -> bool:
    return text.isalpha() or (text != "" and all(map(_is_letter, text)))


@cache
def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM"


@cache
def _plain(letter: str) -> str:
    folded = letter.casefold().lower()
    return _HEBREW_FINAL_FORMS.get(letter, folded if len(folded) == 1 else letter)
