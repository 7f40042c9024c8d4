"""What the `Referee` asks of the robot's job, and what the job reports.

For each level come its `Step`s and then `RunEnded`. For each challenge come `ClaimBatch`es, then
`SearchEnded`, and then the run on the world that was lost, if one was.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from outfox.robot.levels import Level
from outfox.robot.proof.challenge import Challenge
from outfox.robot.proof.tally import Tally
from outfox.robot.rules import Ending
from outfox.robot.runs import Note


class LevelToPlay(NamedTuple):
    challenge: Challenge
    level: Level
    number: int | None = None


@dataclass(frozen=True)
class Request:
    levels: Sequence[LevelToPlay] = ()
    challenges: Sequence[Challenge] = ()
    seed: int = 0
    # So many claims are sent one by one, to show which run kills the job. Most programs that get
    # stuck do so in one of the first runs.
    sent_singly: int = 32
    counts_losses: bool = True


@dataclass(frozen=True)
class RunEnded:
    ending: Ending
    line: int | None
    outcome: str
    cause: str
    notes: tuple[Note, ...]
    chain: str = ""


@dataclass(frozen=True)
class ClaimBatch:
    claims: str  # one a line, because a proof may have thousands
    checked: int
    worlds: int


@dataclass(frozen=True)
class SearchEnded:
    tally: Tally
    lost: Level | None
