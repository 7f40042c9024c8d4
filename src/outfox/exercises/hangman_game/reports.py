"""What the probe of a whole game is asked, and what it reports to the judges."""

from dataclasses import dataclass, field
from typing import NamedTuple

from outfox.exercises.failure import Failure
from outfox.exercises.hangman.word_file import Layout
from outfox.exercises.hangman_game.screens import Style
from outfox.exercises.reports import Report

LAST_SUBJECT = "at random"  # of the games that come before the large list


class Request(NamedTuple):
    words: str
    tries_large_list: bool


class Transcript(NamedTuple):
    """One run of the program. The fields that a `Dialog` has too mean the same."""

    screens: list[str]
    typed: list[str]
    moves: list[int]
    is_over: bool
    is_stuck: bool
    error: Failure | None
    hidden_error: Failure | None
    seed: int = 0
    length: int = 0  # of its board; 0 if none was seen
    words: str = ""  # of the list, unless that is the usual one
    has_words_in_code: bool = False  # where we may take a message for one of them
    asks_anew: bool = False  # its last question is not one at which a guess was typed


class Setup(NamedTuple):
    """What it takes to get a game out of the program."""

    calls_main: bool = False  # since it does not
    strips_lines: bool = False  # likewise
    in_capitals: bool = False  # the guesses
    list_in_capitals: bool = False  # one of its own, which is not here or is too large to copy
    other_file: str = ""  # which it reads, but not for its words
    has_two_boards: bool = False  # side by side
    keeps_own_words: bool = False  # ours are not read, or it cannot play with them


class Asked(Report):
    """The program has got as far as a question, so it runs."""


@dataclass
class Start(Report):
    opening: Transcript  # up to the first guess, or as far as it gets
    has_begun: bool = False
    repeats: bool = True  # with the same seed and guesses
    setup: Setup = field(default_factory=Setup)
    style: Style = field(default_factory=Style)
    words: str = ""  # the usual list
    files: dict[str, Layout] = field(default_factory=dict)  # those that get our words
    opens_a_file: bool = False
    reads_a_file: bool = False
    lacking: str = ""  # a file or a site that it names, and that may be why it cannot start
    may_refuse_us: bool = False  # it stops early, perhaps only because of an answer of ours
    uses_chance: bool = False
    messages: list[str] = field(default_factory=list)  # words that the program says anyway


@dataclass
class Games(Report):
    """Those that were played for one purpose, its `subject`."""

    games: list[Transcript]
    is_too_slow: bool = False  # this and the rest are told only of the large list
    has_run_out: bool = False  # of memory, or of room for calls
    prints_too_much: bool = False
    work: int = 0
