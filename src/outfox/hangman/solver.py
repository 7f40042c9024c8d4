"""The value of a word list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from outfox.hangman.search import OutOfWork, Search
from outfox.hangman.words import as_word_list, index_of


@dataclass(frozen=True)
class Solution:
    length: int
    words: int
    exact: bool
    at_least: int
    at_most: int
    first_guess: str | None


def solve(
    words: Iterable[str],
    length: int,
    time_limit: float = 30,
    *,
    progress: Callable[[Solution], None] | None = None,
) -> Solution:
    index = index_of(as_word_list(words), length)
    search = Search(index, time_limit * 100_000)
    low = 0
    try:
        while search.forces(index.everything, low + 1):
            low += 1
        guess = search.refuting(index.everything, low + 1) or index.words[0][0]
    except OutOfWork:
        return Solution(length, len(index.words), False, low, len(index.letters) - 1, None)
    return Solution(length, len(index.words), True, low, low, guess)


def value(words: Iterable[str]) -> int:
    """The exact value of a few words of one length, however long that takes."""
    word_list = as_word_list(words)
    return solve(word_list, word_list.lengths[0], float("inf")).at_least
