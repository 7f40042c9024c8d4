"""What the job that replays samples is asked, and what it reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from outfox.exercises.finding.candidates import Edit
from outfox.exercises.reports import Report
from outfox.exercises.samples import Seen, World
from outfox.exercises.witness import Witness


class Version(NamedTuple):
    """The program with an edit, and which of the request's runs to make with it."""

    edit: Edit
    runs: Sequence[int]
    watched: int = 0  # the line whose visits are recorded


class Request(NamedTuple):
    runs: Sequence[Witness | World]
    turns: Sequence[int]  # that each run may take
    versions: Sequence[Version]
    work: int  # the job ends once it has done so much
    records_lines: bool = False
    fragile: Sequence[int] = ()  # runs after which a version that breaks is tried no further


class Visit(NamedTuple):
    """One time that the watched line ran."""

    turn: int
    before: dict[str, str]  # the variables that it names
    after: dict[str, str]  # those that it changed
    next_line: int  # 0 if its function ended
    returned: str


class Replayed(NamedTuple):
    run: int
    seen: Seen
    turns: int
    lines: list[list[int]]  # for each screen, those that led to it
    visits: list[Visit]


@dataclass
class Replays(Report):
    """Of one version. They come in the order of the request."""

    replays: list[Replayed]
    work: int
