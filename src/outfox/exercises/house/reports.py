"""What the house's probe is asked, and what it reports to the judges."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from outfox.exercises.failure import Failure
from outfox.exercises.house.cases import Rows
from outfox.exercises.reports import Report
from outfox.house.plan import House, Position

# The versions of a game: with right functions in place of its wrong ones, and without.
MENDED, AS_WRITTEN = "mended", "as written"


class Request(NamedTuple):
    houses: list[House]
    files: list[str]  # the names of the student's own house files
    with_doors: bool


@dataclass
class BuiltHouse(Report):
    value: str = ""


class Call(NamedTuple):
    answer: bool
    value: str
    printed: str
    rows: Rows | None  # None if the call left them as they were
    unlocked: tuple[bool, ...] | None  # likewise


@dataclass
class Calls(Report):
    """Of the function that is the subject, up to the first that gives an error."""

    calls: Sequence[Call] = ()
    error: Failure | None = None


@dataclass
class Versions(Report):
    has_as_written: bool


class Transcript(NamedTuple):
    rows: Rows
    mark: Position | None  # an @ in the house's file
    commands: list[str]
    typed: list[str]  # the commands, as this game spells them
    screens: list[str]  # one more than the commands
    silenced: list[int]
    is_waiting: bool
    ran_away: bool
    error: Failure | None
    hidden_error: Failure | None
    hidden_in: int  # the turn


@dataclass
class Opening(Report):
    """The subject is a version, as in the next two."""

    game: Transcript
    lent: list[str]  # the given functions that had to be put back
    treasures: int  # 0 if the game never began


@dataclass
class FoundControls(Report):
    controls: dict[str, str]
    games: list[Transcript]


@dataclass
class Used(Report):
    functions: list[str]


@dataclass
class Games(Report):
    games: list[Transcript]

    @staticmethod
    def subject_of(version: str, group: str) -> str:
        return f"{version}: {group}"


@dataclass
class Suspects(Report):
    """Lines of the game's loop that could explain a failure."""

    reloading: int | None = None  # calls build_house
    drawing: int | None = None  # calls print_house
    unchanged: dict[str, str] = field(default_factory=dict)  # its variable for "row" or "col"
    deaf_loop: int | None = None  # a loop that never asks
    asking: int | None = None  # the input() before that loop
