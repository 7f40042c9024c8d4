"""The vocabulary of the game, written plainly. `index` is the fast version of it."""

from collections.abc import Iterable

from outfox.hangman.letters import plain

Pattern = str  # where one letter stands in a word: "_pp__"
Board = str  # where all the guessed letters stand: "app__"

BLANK = "_"


def letter_pattern(word: str, letter: str) -> Pattern:
    return "".join(c if c == letter else BLANK for c in word)


def board_for(word: str, guessed: str) -> Board:
    return "".join(c if c in guessed else BLANK for c in word)


def spelt_board(word: str, guessed: str) -> Board:
    """The board of a word that may have final forms."""
    return "".join(c if c in guessed or plain(c) in guessed else BLANK for c in word)


def families(words: Iterable[str], letter: str) -> dict[Pattern, list[str]]:
    """Group the words that a guess of `letter` cannot tell apart."""
    groups: dict[Pattern, list[str]] = {}
    for word in words:
        groups.setdefault(letter_pattern(word, letter), []).append(word)
    return groups
