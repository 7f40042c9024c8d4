"""Evil hangman: the host never picks a word, and never tells a lie.

>>> from outfox.hangman import new_game
>>> game = new_game(["apple", "ample", "apply"], length=5, host="greedy").guess("p")
>>> game.board, game.lives
('_pp__', 10)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from outfox.hangman import guessers
    from outfox.hangman.rules import Game, Outcome
    from outfox.hangman.solver import Solution, solve
    from outfox.hangman.start import new_game
    from outfox.hangman.words import WordList, load_words

__all__ = ["Game", "Outcome", "Solution", "WordList", "guessers", "load_words", "new_game", "solve"]

# Each is imported at its first use, so that no host of ours is loaded beside a student's program.
_MODULE_OF = {
    "new_game": "start",
    **dict.fromkeys(["Game", "Outcome"], "rules"),
    **dict.fromkeys(["Solution", "solve"], "solver"),
    **dict.fromkeys(["WordList", "load_words"], "words"),
}

if not TYPE_CHECKING:  # or mypy would take any misspelt name for one of these

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(f"{__name__}.{_MODULE_OF.get(name, name)}")
        return getattr(module, name) if name in _MODULE_OF else module


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
