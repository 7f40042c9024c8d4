"""Judges the student's main(), check by check, from the findings of its games."""

from dataclasses import replace

from outfox.exercises.failure import Failure, Wrong, wrong
from outfox.exercises.house import controls, screens
from outfox.exercises.house.cases import PART_ONE, PART_TWO
from outfox.exercises.house.judges import causes, directions, words
from outfox.exercises.house.judges.evidence import HouseEvidence
from outfox.exercises.house.judges.findings import Findings
from outfox.exercises.house.judges.replay import (
    Replay,
    ReplayedTurn,
    Violation,
    around,
    violation_in,
)
from outfox.exercises.house.layout import is_indoors
from outfox.house import plan
from outfox.wording import listing

_OPENS = "it prints the house with @ in it, then asks for a command"
_NOT_SHOWN = "No game got far enough to show this."
_FIXED_TOTAL = (
    "Your game ends after the number of treasures in house.txt, however many the house has. "
    'That costs nothing. To play any house, count the "t"s in it first.'
)
# A function that goes unused because of a violation is not charged for on top of that.
_RULES_OF_FUNCTION = {
    "get_treasure": {"treasure", "winning"},
    "get_key": {"keys"},
    "is_door": {"locked"},
    "can_unlock": {"locked", "unlocked"},
}


def judge_opening(evidence: HouseEvidence) -> None:
    if not evidence.findings.treasures:
        game = Replay(evidence.findings.opening.game)
        raise Wrong(causes.in_opening(_false_start(game), game, evidence))


def judge_moving(evidence: HouseEvidence) -> None:
    if not evidence.findings.controls:
        summary = "No command was seen to move the @."
        raise Wrong(replace(_first_step(evidence), summary=summary))


def judge_picture(evidence: HouseEvidence) -> None:
    findings = evidence.findings
    if lent := findings.opening.lent:
        happened = f"The game could only be played with the starter's {listing(lent)} put back."
        raise Wrong(Failure(happened=happened))
    game = Replay(findings.opening.game)
    if game.start is None or not game.is_waiting:
        raise Wrong(_false_start(game))
    if not is_indoors(game.house, game.start):
        raise wrong(
            "main()",
            "the player starts on the floor, inside the house",
            f"they start at {plan.place(game.start)}\n{around(game.house.rows, game.start)}",
            "Start on a floor cell. If you play in a house of your own, hand in its file too.",
        )
    _raise_violation("picture", evidence)
    for turn in [*findings.turns[1], *findings.turns[2]]:
        has_moved = turn.game.position != turn.before.position
        if has_moved and not turn.game.won and not turn.screen.pictures:
            raise Wrong(turn.failure("it prints the house again", turn.said))


def judge_walking(evidence: HouseEvidence) -> None:
    found = evidence.findings.controls
    if found not in [{way: each[way] for way in plan.STEPS} for each in controls.SPELLINGS]:
        failure = _first_step(evidence)
        if any(command.lower()[:1] != way for way, command in found.items()):
            summary = (
                f"Your game takes {listing(controls.described(found))}. "
                "The handout asks for n, e, s and w."
            )
            failure = replace(failure, summary=summary)
        raise Wrong(failure)
    judge_rule("walking", evidence)


def judge_rule(rule: str, evidence: HouseEvidence) -> None:
    _raise_violation(rule, evidence)
    findings = evidence.findings
    if rule not in findings.kept:
        reason = findings.why_unshown["treasure" if rule == "winning" else rule]
        raise Wrong(replace(reason, summary=_NOT_SHOWN))


def judge_winning(evidence: HouseEvidence) -> str | None:
    judge_rule("winning", evidence)
    return _FIXED_TOTAL if evidence.findings.has_fixed_total else None


def judge_locked(evidence: HouseEvidence) -> None:
    judge_rule("locked", evidence)
    _require_doors("locked", "unlocked", "it treats every door as a wall", evidence.findings)


def judge_unlocked(evidence: HouseEvidence) -> None:
    judge_rule("unlocked", evidence)
    _require_doors("unlocked", "locked", "it treats every door as floor", evidence.findings)


def judge_directions(evidence: HouseEvidence) -> None:
    findings = evidence.findings
    steps = [turn for turn in _heard(findings, 1) if turn.rule == "walking"]
    if directions.can_tell(steps):
        directions.judge_directions(steps, findings.controls)
    elif not any(turn.replay.silenced for turn in findings.turns[1]):
        directions.judge_first_turn(Replay(findings.opening.game), findings.controls)


def judge_words(part: int, evidence: HouseEvidence) -> None:
    findings = evidence.findings
    turns = _heard(findings, part)
    if part == 1:
        faults = words.faults_in_own_words(turns, findings.controls, findings.treasures)
    else:
        faults = words.faults_in_fixed_words(turns, evidence.program.source)
    if fault := next(faults, None):
        raise Wrong(fault)
    rules = words.SPOKEN_RULES[part]
    if not any(turn.rule in rules for turn in findings.turns[part]):
        raise Wrong(replace(findings.why_unshown[rules[0]], summary=_NOT_SHOWN))


def judge_use(part: int, evidence: HouseEvidence) -> None:
    findings, left_out = evidence.findings, evidence.exercise.left_out
    functions = [name for name in (PART_ONE if part == 1 else PART_TWO) if name not in left_out]
    unused = [name for name in functions if name not in findings.used]
    if len(unused) < len(functions):
        unused = [name for name in unused if not _is_charged_already(name, findings)]
    if unused:
        raise wrong(
            "",
            f"the game calls {listing(functions)}, and acts on their answers",
            f"it makes no use of {listing(unused, 'or')}",
        )


def _is_charged_already(function: str, findings: Findings) -> bool:
    if function in _RULES_OF_FUNCTION:
        return bool(_RULES_OF_FUNCTION[function] & findings.violations.keys())
    return function.removeprefix("check_")[0] not in findings.controls


def _require_doors(rule: str, opposite: str, happened: str, findings: Findings) -> None:
    """A game that knows nothing of doors keeps one of their two rules by accident."""
    turn = findings.kept[rule]
    knows_doors = opposite in findings.kept or {"is_door", "can_unlock"} & set(findings.used)
    if not knows_doors and "door" not in turn.screen.said.lower():
        raise Wrong(turn.failure("a door opens with its key, and only then", happened))


def _heard(findings: Findings, part: int) -> list[ReplayedTurn]:
    return [turn for turn in findings.turns[part] if turn.number not in turn.replay.silenced]


def _raise_violation(check: str, evidence: HouseEvidence) -> None:
    if violations := evidence.findings.violations.get(check):
        raise Wrong(_soonest(violations, evidence))


def _soonest(violations: list[Violation], evidence: HouseEvidence) -> Failure:
    """Of those whose cause is known, if there are any."""
    in_order = sorted(violations, key=lambda violation: violation.turn.number)
    failures = [causes.in_turn(violation, evidence) for violation in in_order]
    return next((failure for failure in failures if failure.cause), failures[0])


def _first_step(evidence: HouseEvidence) -> Failure:
    """What went wrong when the handout's commands were tried."""
    turns = [turn for game in evidence.findings.trials for turn in game.turns()]
    if violations := [violation for turn in turns if (violation := violation_in(turn))]:
        return _soonest(violations, evidence)
    for turn in turns:
        if not turn.screen.pictures:
            return turn.failure(f"{turn.expected}, and the house is printed again", turn.said)
    return Failure(happened="n, e, s and w do not all move the player.")


def _false_start(game: Replay) -> Failure:
    given = "main(), with house.txt for the file"
    if game.error:
        return replace(game.error, given=given, expected=_OPENS)
    if game.is_waiting and game.start:
        picture = game.opening.pictures[-1]
        odd = screens.differences(picture, game.house.rows, game.start, game.house)
        happened = (
            f"the house that it prints is not the file's, at {plan.place((odd or [game.start])[0])}"
        )
    elif game.is_waiting:
        happened = "it keeps asking, and never prints the house with @ in it"
    elif game.start:
        happened = "it prints the house, and ends without asking for a command"
    else:
        happened = "the game ends before its first turn"
        if game.opening.words:
            happened += f". Its last words are\n{game.opening.words[-1][:66]}"
    return game.with_hidden_error(Failure(given=given, expected=_OPENS, happened=happened), 0)
