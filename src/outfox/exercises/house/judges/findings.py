"""Goes through all the games of a probe, and charges each violation of the rules to one check.

Once charged, a violation spoils later games too. Those count as far as they went.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from outfox.exercises.failure import Failure, Undecided, Wrong
from outfox.exercises.house.judges.replay import Replay, ReplayedTurn, Violation, violation_in
from outfox.exercises.house.reports import FoundControls, Games, Opening, Used
from outfox.exercises.house.scenarios import PART_OF_GROUP
from outfox.exercises.reports import GAVE_UP, Reports
from outfox.house.plan import STEPS

_PART_OF_RULE = {**PART_OF_GROUP, "winning": 1, "picture": 1}
_TOO_FEW_WAYS = Failure(happened="The player cannot be moved to where this could be tried.")
_UNTRIED = Failure(
    cause="outfox could not get the player to a place where this can be tried.",
    advice="Start the player on the same floor cell in every game, as the starter does.",
)
_MOST_BROKEN_DIRECTIONS = 2  # beyond that, it is the rule that is broken and not a direction


class Findings:
    def __init__(self, reports: Reports, version: str, with_doors: bool) -> None:
        self.opening = reports.on(Opening, version)
        self.controls: dict[str, str] = {}
        self.trials: list[Replay] = []  # one step each way, by the handout's command
        self.violations: defaultdict[str, list[Violation]] = defaultdict(list)  # by check
        self.kept: dict[str, ReplayedTurn] = {}  # for each rule, the first turn that kept it
        self.turns: dict[int, list[ReplayedTurn]] = {1: [], 2: []}  # those that went right, by part
        self.why_unshown: dict[str, Wrong | Undecided] = {}  # what stopped each group's games
        self.games: list[Replay] = []  # of all the groups
        self.used: list[str] = []
        self.has_fixed_total = False
        self.treasures = self.opening.treasures
        self._broken_rules: set[str] = set()
        self._broken_directions: set[str] = set()
        self._has_run_away = False
        self._reports, self._version = reports, version
        if self.treasures:
            self._read(with_doors)

    @property
    def faults(self) -> int:
        """For comparing two versions of one game."""
        unproved = _PART_OF_RULE.keys() - {"picture"} - self.kept.keys()
        return len(unproved | self.violations.keys()) + len(STEPS) - len(self.controls)

    def _read(self, with_doors: bool) -> None:
        groups = [group for group, part in PART_OF_GROUP.items() if with_doors or part == 1]
        found = self._reports.on(FoundControls, self._version)
        self.controls = {way: found.controls[way] for way in STEPS if way in found.controls}
        self.trials = list(map(Replay, found.games))
        self._has_run_away = any(game.ran_away for game in self.trials)
        for group in groups:
            try:
                report = self._reports.on(Games, Games.subject_of(self._version, group))
                self._read_group(group, list(map(Replay, report.games)))
            except Wrong as death:
                self.why_unshown[group] = death
        with suppress(Wrong):
            self.used = self._reports.on(Used, self._version).functions

    def _read_group(self, group: str, games: list[Replay]) -> None:
        violations = [each for game in games if (each := self._follow(game, _PART_OF_RULE[group]))]
        if group == "quitting":
            violations = _unless_another_word_quits(violations, games)
        self._has_run_away |= any(game.ran_away for game in games)
        self.games += games
        self.why_unshown[group] = self._what_stopped(games, violations)
        for violation in filter(self._is_new, violations):
            rule = violation.rule
            is_own = rule != "walking" and _PART_OF_RULE[rule] == _PART_OF_RULE[group]
            self.violations[rule if is_own else group].append(violation)
        self._broken_rules |= self.violations.keys()
        ways = {each.turn.command for each in violations if each.rule in ("walking", "walls")}
        if group in ("walking", "walls") and len(ways) <= _MOST_BROKEN_DIRECTIONS:
            self._broken_directions |= ways

    def _what_stopped(self, games: list[Replay], violations: list[Violation]) -> Wrong | Undecided:
        for violation in sorted(violations, key=lambda each: not each.is_sure):
            return (Wrong if violation.is_sure else Undecided)(violation.failure)
        for game in games:
            if game.error:
                return Wrong(replace(game.error, witness=game.witness(len(game.commands))))
        if self._has_run_away:
            return Wrong(GAVE_UP)
        return Wrong(_TOO_FEW_WAYS) if len(self.controls) < len(STEPS) else Undecided(_UNTRIED)

    def _is_new(self, violation: Violation) -> bool:
        """A rule or a direction that an earlier group found broken has been paid for."""
        return (
            violation.rule not in self._broken_rules
            and violation.turn.command not in self._broken_directions
        )

    def _follow(self, game: Replay, part: int) -> Violation | None:
        """The game's first violation. After one on the map, only what goes right is counted."""
        first, is_spoilt = None, False
        for turn in game.turns():
            if self._ends_at_usual_total(turn):
                self.has_fixed_total = True
                break
            violation = violation_in(turn)
            first = first or violation
            if violation and violation.rule == "winning":  # too soon or late, but at a treasure
                self.kept.setdefault("treasure", turn)
            if violation and not violation.is_on_map:
                break
            self.kept.setdefault(turn.rule, turn)
            if turn.rule == "winning":
                self.kept.setdefault("treasure", turn)
            if violation and violation.rule != "picture":  # a stray mark changes no words
                is_spoilt = True
            if not is_spoilt:
                self.turns[part].append(turn)
        return first

    def _ends_at_usual_total(self, turn: ReplayedTurn) -> bool:
        is_usual = turn.rule == "treasure" and turn.game.found == self.treasures
        return is_usual and not turn.replay.error and not turn.replay.goes_on(turn)


def _unless_another_word_quits(violations: list[Violation], games: list[Replay]) -> list[Violation]:
    """A game that wants `north` may want `quit`."""
    words = {turn.typed for game in games for turn in game.turns() if turn.rule == "quitting"}
    failed = {violation.turn.typed for violation in violations}
    return [each for each in violations if each.rule != "quitting" or words <= failed]
