"""The games that were played with a house program, and calls of its functions, as samples."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from outfox.exercises.failure import Undecided, Wrong
from outfox.exercises.house import cases
from outfox.exercises.house.cases import PART_ONE, PART_TWO, WAY_OF_CHECK, Case
from outfox.exercises.house.judges.evidence import HouseEvidence
from outfox.exercises.house.judges.replay import Replay, violation_in
from outfox.exercises.house.reports import Transcript
from outfox.exercises.results import Result
from outfox.exercises.samples import Sample, Seen, spread
from outfox.exercises.witness import Witness
from outfox.house.plan import DOORS, KEYS


def samples(evidence: HouseEvidence, result: Result) -> Iterator[Sample]:
    for check in result.failures:
        if check.id in (*PART_ONE, *PART_TWO) and not check.is_to_do:
            for case in spread(cases.cases(check.id, evidence.with_doors), 16):
                call = f"{check.id}({repr(case.arguments())[1:-1]})"
                yield Sample(Witness(call=call), partial(_answers, check.id, case))
    with suppress(Wrong, Undecided):
        findings = evidence.findings
        games = [*findings.trials, *findings.games] or [Replay(findings.opening.game)]
        if evidence.is_before_the_doors:  # those games fail, whatever is mended
            games = [game for game in games if set(KEYS + DOORS).isdisjoint(str(game.house))]
        for game in spread(games, 32):
            yield Sample(game.witness(len(game.commands)), partial(_keeps_the_rules, game.played))


def _answers(name: str, case: Case, seen: Seen) -> bool | None:
    """A check may ask about the cell itself or about its neighbour."""
    if not seen.outcome:
        return False
    done = cases.effect_of(case, seen.outcome)
    readings = [False, True] if name in WAY_OF_CHECK else [False]
    verdicts = {not cases.mistakes(name, [(case, done)], ahead) for ahead in readings}
    return verdicts.pop() if len(verdicts) == 1 else None


def _keeps_the_rules(played: Transcript, seen: Seen) -> bool | None:
    """As far as the map shows. A question after the game's end would look like another turn."""
    lines = len(seen.screens) - 1
    moves = [line for line in played.moves if line < lines]
    game = Replay(
        played._replace(
            screens=list(seen.screens),
            typed=played.typed[:lines],
            moves=moves,
            commands=played.commands[: len(moves)],
            is_waiting=seen.is_waiting,
            is_stuck=False,
            error=None,
        )
    )
    if game.start is None or (played.moves and not moves):
        return False
    for turn in game.turns():
        has_moved = turn.game.position != turn.before.position
        if violation_in(turn) or (has_moved and not (turn.screen.pictures or turn.ends)):
            return None if turn.rule in ("winning", "quitting") and turn.is_last else False
    return True
