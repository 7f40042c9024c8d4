"""Tries a program on one world of each family, smallest first, and replays such a search."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from outfox.robot import rules
from outfox.robot.levels import Level
from outfox.robot.proof.challenge import Challenge
from outfox.robot.proof.families import Families, Family
from outfox.robot.proof.runaways import Runaways, without_repeats
from outfox.robot.proof.shrinking import shrunk
from outfox.robot.proof.tally import Tally
from outfox.robot.proof.worlds import Corridors
from outfox.robot.rules import Action, Ending

# A run that goes on until it hits a limit costs as much as thousands of others, so a proof
# gives up on them after this much work: about two seconds' worth, counted in commands.
_RUNAWAY_BUDGET = 4_000_000
_RUNAWAY_COST = 150_000
_SHRINKING_BUDGET = 4_000_000
_SHRINKING_COST = 500  # to make a maze and load the program

_ENDINGS = {ending.value: ending for ending in Ending}
_WON = Ending.WON  # an enum's members are slow to look up
# What a run speaks for: its family, or only its own world, for one of two reasons.
_FAMILY, _CHANCE, _CHANGED = "family", "chance", "changed"

# A run as text: its ending, what it speaks for, and the actions that no earlier run has shown.
Claim = str


class Attempt(NamedTuple):
    """What a program did in one world."""

    ending: Ending
    actions: list[Action]
    used_chance: bool = False
    runaway: bool = False  # it ended at a limit on turns, recursion, memory or output


Play = Callable[[str, int, int], Attempt]  # given a map, its time and a seed


class Search:
    """Where a proof stands. The ending of each run is that of its replay under the rules."""

    def __init__(self, challenge: Challenge, uses_distances: bool) -> None:
        self.checked = 0
        self._challenge = challenge
        self._worlds = challenge.all_worlds
        self.size = len(self._worlds)
        self._families = Families(self._worlds, challenge.has_families, uses_distances)
        self._settled: list[tuple[Family, Ending]] = []
        self._reasons: set[str] = set()
        self._first_lost: int | None = None

    @property
    def next_world(self) -> int | None:
        """The index of the world to try next. A search of samples ends at its first loss."""
        if not self._families or not (self._first_lost is None or self._worlds.exhaustive):
            return None
        return self._families.smallest

    def run(self, play: Play, counts_losses: bool = True) -> Iterator[Claim]:
        """Try each world with its index as the seed. Ends early if too many are runaways."""
        maps, times = self._worlds.maps, self._worlds.times
        runaways: Runaways | None = None
        budget = _RUNAWAY_BUDGET
        while (index := self.next_world) is not None:
            if not (counts_losses or self._first_lost is None):
                return
            known = runaways and runaways.recall(rules.new_game(maps[index], times[index]))
            if known:
                yield self._settle_attempt(*known, used_chance=False)
                continue
            if budget <= 0:
                return
            ending, actions, used_chance, runaway = play(maps[index], times[index], index)
            budget -= _RUNAWAY_COST + len(actions) if runaway else 0
            actions = without_repeats(actions)
            if runaway and not used_chance and self._challenge.has_families:
                runaways = runaways or Runaways()
                runaways.remember(rules.new_game(maps[index], times[index]), ending, actions)
            yield self._settle_attempt(ending, actions, used_chance)

    def replay(self, claims: Iterable[Claim]) -> None:
        """Follow another process's `run`. A claim that makes no sense is a ValueError."""
        allowed: set[Action] = set()
        for claim in claims:
            ending, reason, *actions = claim.split()
            if not allowed.issuperset(actions):
                allowed.update(filter(self._challenge.allows, filter(rules.is_action, actions)))
            if ending not in _ENDINGS or self.next_world is None or not allowed.issuperset(actions):
                raise ValueError(f"This claim cannot be replayed: {claim[:100]!r}")
            self._settle(_ENDINGS[ending], reason, actions)

    def lose_next_world(self, ending: Ending) -> None:
        """For a run that took its process down."""
        self._settle(ending, _FAMILY, None)

    def tally(self) -> Tally:
        """A search that stopped early counts the worlds before the first that it did not try."""
        worlds = self._worlds
        untried = self._families.smallest if self._families else len(worlds)
        tally = Tally(len(worlds), untried, _CHANCE in self._reasons, _CHANGED in self._reasons)
        tally.smallest = self._first_lost
        for (members, game), ending in self._settled:
            if ending is not _WON:
                lost = sum(map(untried.__gt__, members)) if self._families else len(members)
                tally.losses[ending] = tally.losses.get(ending, 0) + lost
                continue
            tally.worst_moves = max(tally.worst_moves, game.moves)
            if isinstance(worlds, Corridors):  # a family agrees on all the way to the flag
                corridor = worlds.maps[members[-1]]
                wasted = game.moves - (rules.fewest_moves(corridor) or 0)
                if wasted > tally.most_wasted:
                    tally.most_wasted, tally.most_wasted_on = wasted, corridor
        return tally

    def smallest_lost(self, play: Play) -> Level | None:
        """The world to hand back. A sample is shrunk first."""
        if (index := self._first_lost) is None:
            return None
        level, budget = self._worlds[index], _SHRINKING_BUDGET

        def is_lost(maze: str) -> bool:
            nonlocal budget
            attempt = play(maze, level.time, index)
            budget -= len(attempt.actions) + (_RUNAWAY_COST if attempt.runaway else _SHRINKING_COST)
            return attempt.ending is not _WON

        if self._worlds.exhaustive:
            return level
        return Level(shrunk(level.map, is_lost, lambda: budget > 0))

    def _settle_attempt(self, ending: Ending, actions: list[Action], used_chance: bool) -> Claim:
        expected = self._families.expected
        if used_chance:
            reason = _CHANCE
        elif actions[: len(expected)] == expected:
            reason, actions = _FAMILY, actions[len(expected) :]
        else:
            reason = _CHANGED
        self._settle(ending, reason, actions)
        return " ".join([ending, reason, *actions])

    def _settle(self, reported: Ending, reason: str, actions: list[Action] | None) -> None:
        if reason == _FAMILY and actions is not None:
            family = self._families.settle(actions)
        else:
            family = self._families.settle_alone(actions or [])
            self._reasons.add(reason if reason in (_FAMILY, _CHANCE) else _CHANGED)
        ending = rules.final_ending(family.game, reported)
        if ending is _WON and self._challenge.objection:
            ending = Ending.ERROR
        if ending is not _WON and self._first_lost is None:
            self._first_lost = family.worlds[-1]
        self._settled.append((family, ending))
        self.checked += len(family.worlds)
