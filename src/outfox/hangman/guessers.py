"""Players, as plain functions from a game to the next letter.

>>> from outfox import hangman
>>> game = hangman.new_game(["cat", "cot", "cut", "dog"], length=3, host="greedy")
>>> play(game, most_words).misses
2
"""

import math
from collections.abc import Callable

from outfox.hangman.rules import Game, Outcome
from outfox.hangman.solver import solve

__all__ = ["fixed_order", "most_words", "perfect", "play", "smallest_family"]

_ENGLISH_ORDER = "etaoinshrdlcumwfgypbvkjxqz"


def fixed_order(game: Game) -> str:
    """The commonest letter of English that is left, whatever the board shows."""
    return next(c for c in _ENGLISH_ORDER + game._index.letters if c not in game.guessed)


def most_words(game: Game) -> str:
    """The letter in the most words that are still possible."""
    counts = _words_with_each_letter(game)
    return max(counts, key=counts.__getitem__)


def smallest_family(game: Game) -> str:
    """The letter whose largest family is smallest."""

    def largest_family(letter: str) -> int:
        families = game._index.families(game._possible, letter)
        return max(family.bit_count() for family in families.values())

    return min(_words_with_each_letter(game), key=largest_family)


def perfect(game: Game) -> str:
    """A letter that holds every host to the value. It thinks for as long as that takes."""
    best = solve(game.possible, len(game.board), math.inf).first_guess
    # With one word left, any of its letters is a best guess to the solver, even a known one.
    return best if best and best not in game.guessed else most_words(game)


def play(game: Game, guesser: Callable[[Game], str]) -> Game:
    """Let `guesser` play to the end, and return the finished game."""
    while not game.over:
        letter = guesser(game)
        game = game.guess(letter)
        if game.outcome is Outcome.REPEATED:
            raise ValueError(f"The guesser tried {letter!r} again, so the game would never end.")
    return game


def _words_with_each_letter(game: Game) -> dict[str, int]:
    """For each letter that is worth guessing, in the alphabet's order."""
    index = game._index
    letters = [letter for letter in index.letters if letter not in game.guessed]
    counts = {c: (index.containing(c) & game._possible).bit_count() for c in letters}
    return {letter: count for letter, count in counts.items() if count}
