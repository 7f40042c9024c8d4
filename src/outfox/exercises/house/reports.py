"""What the house's probe is asked, and what it reports to the judges."""

from dataclasses import dataclass, field
from itertools import pairwise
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
    keys: dict[str, str]  # for each way


@dataclass
class BuiltHouse(Report):
    value: str = ""


@dataclass
class Versions(Report):
    has_as_written: bool


class Transcript(NamedTuple):
    rows: Rows
    mark: Position | None  # an @ in the house's file
    files: list[str]  # that hold the house
    seed: int | None
    commands: list[str]
    typed: list[str]  # every line, with the commands as this game spells them
    moves: list[int]  # which of the lines are the commands
    guesses: list[int]  # and which are answers that we had to make up
    screens: list[str]  # one more than the lines
    silenced: list[int]  # turns
    is_waiting: bool
    is_stuck: bool  # at a question that no answer gets past
    ran_away: bool
    error: Failure | None
    hidden_error: Failure | None
    hidden_in: int  # the turn

    @property
    def turns(self) -> list[str]:
        """What was printed before the first command, and after each."""
        cuts = [0, *(line + 1 for line in self.moves), len(self.screens)]
        return ["\n".join(self.screens[start:end]) for start, end in pairwise(cuts)]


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
