"""What the probe of a whole game is asked, and what it reports to the judges."""

from dataclasses import dataclass
from typing import NamedTuple

from outfox.exercises.failure import Failure
from outfox.exercises.hangman_game.screens import Style
from outfox.exercises.reports import Report


class Request(NamedTuple):
    words: str
    tries_large_list: bool


class IgnoredLength(NamedTuple):
    asked: int
    answers: tuple[str, ...]
    screens: list[str]


class Repairs(NamedTuple):
    """The mistakes in starting that the probe worked round, to go on."""

    calls_main: bool = False
    strips_lines: bool = False
    ignored_length: IgnoredLength | None = None


@dataclass
class Start(Report):
    """The dialog before the first guess."""

    answers: tuple[str, ...]
    screens: list[str]
    is_waiting: bool
    error: Failure | None
    hidden_error: Failure | None
    length: int  # 0 if the game never began
    style: Style
    lives: int | None  # if the game asked how many
    repairs: Repairs
    reads_a_file: bool


class Transcript(NamedTuple):
    first_screen: str
    turns: list[tuple[str, str]]  # what was typed, and the screen that it brought
    is_over: bool
    error: Failure | None
    hidden_error: Failure | None
    work: int


@dataclass
class Games(Report):
    """Those of one subject in `plans`."""

    games: list[Transcript]
    is_too_slow: bool = False  # this and the next are told only of the large list
    is_usual_length: bool = False
