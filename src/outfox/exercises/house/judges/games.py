"""Judges the student's main(), check by check, from the findings of its games."""

from dataclasses import replace
from itertools import islice

from outfox.exercises.failure import Failure, Undecided, Wrong, wrong
from outfox.exercises.house import controls
from outfox.exercises.house.cases import PART_ONE, PART_TWO
from outfox.exercises.house.judges import causes, directions, words
from outfox.exercises.house.judges.directions import View
from outfox.exercises.house.judges.evidence import HouseEvidence
from outfox.exercises.house.judges.findings import Findings
from outfox.exercises.house.judges.opening import false_start, why_unopened
from outfox.exercises.house.judges.replay import (
    Replay,
    ReplayedTurn,
    Violation,
    around,
    violation_in,
)
from outfox.exercises.house.language import keys_of, letters_of
from outfox.exercises.house.layout import QUIT, is_indoors
from outfox.house import plan
from outfox.house.rules import Game
from outfox.wording import listing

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
        failure = why_unopened(game, evidence.program.outline)
        raise Wrong(causes.in_opening(failure, game, evidence))


def judge_moving(evidence: HouseEvidence) -> None:
    if not evidence.findings.controls:
        summary = "No command was seen to move the @."
        raise Wrong(replace(_first_step(evidence), summary=summary))


def judge_picture(evidence: HouseEvidence) -> None:
    findings = evidence.findings
    game = Replay(findings.opening.game)
    if lent := findings.opening.lent:
        happened = f"The game could only be played with the starter's {listing(lent)} put back."
        witness = replace(game.witness(), transcript="")  # which was that of the starter's code
        raise Wrong(Failure(given="main()", happened=happened, witness=witness))
    if game.start is None or not game.is_waiting:
        raise Wrong(false_start(game))
    if not is_indoors(game.house, game.start):
        near = around(game.house.rows, game.start)
        failure = Failure(
            given="main()",
            expected="the player starts on the floor, inside the house",
            happened=f"they start at {plan.place(game.start)}\n{near}",
            advice="Start on a floor cell. If you play in a house of your own, hand in its file.",
            witness=game.witness(),
        )
        raise Wrong(failure)
    _raise_violation("picture", evidence)
    tried = [turn for game in findings.trials for turn in game.turns() if not turn.ends]
    is_never_redrawn = not findings.controls and not any(turn.screen.pictures for turn in tried)
    for turn in [*findings.turns[1], *findings.turns[2], *(tried if is_never_redrawn else ())]:
        has_moved = turn.game.position != turn.before.position
        if has_moved and not turn.game.won and not turn.screen.pictures:
            raise Wrong(turn.failure("it prints the house again", turn.said))


def judge_walking(evidence: HouseEvidence) -> None:
    found, keys = evidence.findings.controls, keys_of(evidence.exercise)
    if not controls.keep_to(keys, found):
        failure = _first_step(evidence)
        if controls.differ(keys, found):
            summary = (
                f"Your game takes {listing(controls.described(found))}. "
                f"The handout asks for {listing(keys.values())}."
            )
            failure = replace(failure, summary=summary)
        raise Wrong(failure)
    judge_rule("walking", evidence)


def judge_rule(rule: str, evidence: HouseEvidence) -> None:
    _raise_violation(rule, evidence)
    if rule not in evidence.findings.kept:
        raise _not_shown("treasure" if rule == "winning" else rule, evidence.findings)


def judge_command(rule: str, evidence: HouseEvidence) -> None:
    """A game that never looks at its command stays, or ends, only by accident."""
    judge_rule(rule, evidence)
    keys = (*keys_of(evidence.exercise).values(), QUIT)
    texts = (string.text.lower() for string in evidence.program.outline.strings)
    if any(text.isalnum() and text.startswith(keys) for text in texts):
        return
    findings = evidence.findings
    firsts = [turn for game in findings.games for turn in islice(game.turns(), 1)]
    if not findings.controls and len({(turn.ends, turn.screen.said) for turn in firsts}) == 1:
        expected = "what the game does depends on the command"
        raise Wrong(findings.kept[rule].failure(expected, "it does the same whatever is typed"))


def judge_picking_up(rule: str, function: str, things: str, evidence: HouseEvidence) -> None:
    """The @ hides what it stands on, so a step onto a thing does not show that it was taken."""
    judge_rule(rule, evidence)
    findings = evidence.findings
    turn = findings.kept[rule]
    has_effect = rule == "treasure" and (turn.ends or "winning" in findings.kept)
    if function in findings.used or has_effect or _gives_message(turn, evidence):
        return
    if not _is_seen_taken(things, findings):
        raise _not_shown(rule, findings)


def judge_winning(evidence: HouseEvidence) -> str | None:
    judge_rule("winning", evidence)
    return _FIXED_TOTAL if evidence.findings.has_fixed_total else None


def judge_locked(evidence: HouseEvidence) -> None:
    judge_rule("locked", evidence)
    _require_doors("locked", "unlocked", "it treats every door as a wall", evidence)


def judge_unlocked(evidence: HouseEvidence) -> None:
    judge_rule("unlocked", evidence)
    _require_doors("unlocked", "locked", "it treats every door as floor", evidence)


def judge_directions(evidence: HouseEvidence) -> str | None:
    findings = evidence.findings
    steps = [turn for turn in _heard(findings, 1) if turn.rule == "walking"]
    views = [View(turn.replay, turn.number, turn.game, turn.screen) for turn in steps]
    if not directions.can_tell(views):  # it cannot be walked about in, but its first turns differ
        views += [
            View(game, 0, Game(game.house, game.house.rows, game.start), game.opening)
            for game in findings.games
            if game.start and 0 not in game.silenced
        ]
    if directions.can_tell(views):
        return directions.judge_directions(views, findings.controls)
    if not any(game.silenced for game in findings.games):  # else its wrong checks print them
        raise _not_shown("walking", findings)
    return None


def judge_words(part: int, evidence: HouseEvidence) -> str | None:
    findings, remark = evidence.findings, None
    turns = _heard(findings, part)
    if part == 1:
        speech = words.Speech(turns)
        commands = keys_of(evidence.exercise) | findings.controls
        faults, remark = speech.faults(commands, findings.treasures), speech.remark()
    else:
        messages = evidence.exercise.option("messages")
        faults = words.faults_in_fixed_words(turns, messages, evidence.program.source)
    if fault := next(faults, None):
        raise Wrong(fault)
    rules = words.SPOKEN_RULES[part]
    if not any(turn.rule in rules for turn in findings.turns[part]):
        raise _not_shown(rules[0], findings)
    return remark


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


def _require_doors(rule: str, opposite: str, happened: str, evidence: HouseEvidence) -> None:
    """A game that knows nothing of doors keeps one of their rules by accident, or even both."""
    findings = evidence.findings
    turn = findings.kept[rule]
    if {"is_door", "can_unlock"} & set(findings.used) or _gives_message(turn, evidence):
        return
    walks_well = not findings.violations.keys() & {"walking", "walls"}
    is_told_apart = opposite in findings.kept or words.Speech(findings.turns[1]).is_new(turn.screen)
    if not (walks_well and is_told_apart):
        raise Wrong(turn.failure("a door opens with its key, and only then", happened))


def _gives_message(turn: ReplayedTurn, evidence: HouseEvidence) -> bool:
    messages = evidence.exercise.option("messages").values()
    return any(letters_of(message) in letters_of(turn.screen.said) for message in messages)


def _is_seen_taken(things: str, findings: Findings) -> bool:
    """Whether the player has stepped off one of these, and the picture no longer had it."""
    return any(
        plan.cell_at(picture, turn.before.position) not in things + plan.PLAYER
        for game in findings.games
        for turn in game.turns()
        if plan.cell_at(game.house.rows, turn.before.position) in things
        for picture in turn.screen.pictures
    )


def _not_shown(group: str, findings: Findings) -> Wrong | Undecided:
    reason = findings.why_unshown[group]
    return type(reason)(replace(reason.failure, summary=_NOT_SHOWN))


def _heard(findings: Findings, part: int) -> list[ReplayedTurn]:
    return [turn for turn in findings.turns[part] if turn.number not in turn.replay.silenced]


def _raise_violation(check: str, evidence: HouseEvidence) -> None:
    if violations := evidence.findings.violations.get(check):
        raise Wrong(_soonest(violations, evidence))


def _soonest(violations: list[Violation], evidence: HouseEvidence) -> Failure:
    """Of those whose cause is known, if there are any. Raises `Undecided` if none is sure."""
    if not (sure := [violation for violation in violations if violation.is_sure]):
        raise Undecided(violations[0].failure)
    in_order = sorted(sure, key=lambda violation: violation.turn.number)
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
    keys = listing(keys_of(evidence.exercise).values())
    return Failure(happened=f"The commands {keys} do not all move the player.")
