"""What the probe of a teacher's exercise is asked, and what it reports. It is told no result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from outfox.exercises.calls.outcome import Calls
from outfox.exercises.failure import Failure, Place
from outfox.exercises.reports import Report

MOST_PRINTED = 5_000  # characters of one call, where its printing is compared


class Trial(NamedTuple):
    """Calls of one function after one start of the file, or else a run of the whole program."""

    call: str
    arguments: Sequence[str]
    typed: Sequence[str] | None = None  # None if nobody is at the keyboard
    keeps_printing: bool = False
    goes_on: bool = False  # after a call that raises an error
    large: int = 0  # how many of the last calls have large numbers, and need not finish


class Ban(NamedTuple):
    call: str
    names: Sequence[str]


class Request(NamedTuple):
    functions: tuple[str, ...]
    data: Mapping[str, str]
    turns: int  # for each call or run
    seed: int = 0
    trials: Sequence[Trial] = ()
    bans: Mapping[str, Ban] = {}  # by the ids of their checks


class Use(NamedTuple):
    name: str
    place: Place


@dataclass
class Uses(Report):
    """Of forbidden names. It is sent before any of the student's code has run."""

    by_check: dict[str, Use]


@dataclass
class Tried(Calls):
    """The subject is the trial's place in the request."""

    was_stopped: bool = False  # in its last call
    is_cut_short: bool = False  # at a call with large numbers, which was too much for it
    missing: Failure | None = None  # why the function cannot be called
    typed: Sequence[str] = ()
    screens: Sequence[str] = ()  # what was printed before each typed line, and after the last
    is_waiting: bool = False  # for a line more than there is to type
