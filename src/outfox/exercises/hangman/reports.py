"""What the hangman probe is asked, and what it reports to the judges."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from outfox.exercises.failure import Failure
from outfox.exercises.hangman.cases import Cases
from outfox.exercises.reports import Report

FUNCTIONS = ("letter_pattern", "choose_family")


class Request(NamedTuple):
    cases: Cases
    tries_host: bool


class TopLevel(Report):
    """Whether the lines outside the functions run."""


class Call(NamedTuple):
    error: Failure | None = None
    words: list[str] | None = None  # if choose_family returned some, and then the rest is empty
    value: str = ""
    type_name: str = ""
    printed: str = ""


@dataclass
class Calls(Report):
    """The subject is one of the FUNCTIONS."""

    calls: Sequence[Call] = ()
    is_behind_a_question: bool = False
