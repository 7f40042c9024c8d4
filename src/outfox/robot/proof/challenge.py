"""What is to be played or proved: some worlds, and the rules for the program."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from outfox.robot import rules
from outfox.robot.commands import STEP_COUNTS
from outfox.robot.levels import ANY_LEVEL, Level
from outfox.robot.proof import worlds
from outfox.robot.proof.worlds import Corridors, Worlds
from outfox.robot.rules import Action


@dataclass(frozen=True, eq=False)
class Challenge:
    worlds: Sequence[Level]  # smallest first
    functions: Sequence[str] = ANY_LEVEL  # the first of these that is written plays
    forbidden: Collection[str] = frozenset()  # commands' names, or STEP_COUNTS
    # What the function is called with, if it has parameters: by map, and as JSON can hold it.
    arguments: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    objection: str = ""  # why this program may not win. It is the error of grabbing the flag.
    other_functions: Sequence[str] = ()  # of the same file's other challenges, so not misspelt

    @cached_property
    def all_worlds(self) -> Worlds:
        return worlds.worlds_of(self.worlds)

    @property
    def has_families(self) -> bool:
        """Whether the robot's commands show all that a program learns of its world."""
        return not (self.arguments or self.objection) and self.all_worlds.exhaustive

    def allows(self, action: Action) -> bool:
        counts_steps = len(action) > 1 and STEP_COUNTS in self.forbidden
        return not counts_steps and rules.COMMAND_NAMES[action[0]] not in self.forbidden


ALL_CORRIDORS = Challenge(Corridors())


def as_challenge(wanted: Challenge | int) -> Challenge:
    """A number stands for the corridors of up to so many tiles."""
    return Challenge(Corridors(wanted)) if isinstance(wanted, int) else wanted
