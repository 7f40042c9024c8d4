"""What the hangman probe is asked, and what it reports to the judges."""

from functools import lru_cache
from typing import NamedTuple

from outfox.exercises.calls import values
from outfox.exercises.calls.outcome import Outcome
from outfox.exercises.hangman.cases import Cases
from outfox.exercises.reports import Report
from outfox.wording import shortened

FUNCTIONS = ("letter_pattern", "choose_family")
# The subjects of letter_pattern's calls, by whether the word has the letter more than once.
PATTERNS = {False: "letter_pattern", True: "letter_pattern, with a repeated letter"}

_MOST_WORDS = 30


class Request(NamedTuple):
    cases: Cases
    tries_host: bool


class TopLevel(Report):
    """Whether the lines outside the functions run."""


def words_in(outcome: Outcome) -> list[str] | None:
    """Whatever the starter's game can make a list of words of."""
    words = _words(outcome.value)
    return None if words is None else list(words)


@lru_cache(maxsize=1_000)  # a host keeps the same family many times
def _words(literal: str) -> tuple[str, ...] | None:
    value = values.parsed(literal)
    if not isinstance(value, list | tuple | set) or any(type(word) is not str for word in value):
        return None
    in_order = sorted(value) if isinstance(value, set) else value
    return tuple(map(shortened, in_order[:_MOST_WORDS]))
