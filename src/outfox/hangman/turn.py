"""What a host is told, and what it answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from outfox.hangman.index import Index, Places, WordSet


@dataclass(frozen=True)
class Question:
    index: Index
    possible: WordSet
    guessed: str  # the earlier letters
    letter: str
    families: Mapping[Places, WordSet]
    lives: int  # those left
    seed: int
    secret: str  # drawn before the game; only the honest host keeps to it
    plan: object  # from the host's last answer


class Answer(NamedTuple):
    places: Places
    plan: object = None


Host = Callable[[Question], Answer]
