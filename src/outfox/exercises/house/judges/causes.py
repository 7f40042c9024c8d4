"""Names a mistake in the game's loop as the cause, where the program and the run both show it."""

from contextlib import suppress
from dataclasses import replace

from outfox.exercises.failure import Failure, Undecided, Wrong, place_in
from outfox.exercises.house.judges.replay import Replay, Violation
from outfox.exercises.house.reports import Suspects
from outfox.exercises.reports import Reports

_AXIS = {"n": "row", "s": "row", "e": "col", "w": "col"}


def in_opening(failure: Failure, game: Replay, reports: Reports) -> Failure:
    if game.ran_away and game.start and (suspects := _suspects(reports)).deaf_loop:
        cause = (
            f"The loop at line {suspects.deaf_loop} never reads a command, so it goes round "
            "for ever. The input() that reads the command belongs inside the loop."
        )
        happened = "it prints the house again and again, and never asks"
        return replace(_because(failure, cause, suspects.asking, reports), happened=happened)
    return failure


def in_turn(violation: Violation, reports: Reports) -> Failure:
    turn, failure, suspects = violation.turn, violation.failure, _suspects(reports)
    if failure.place:
        return failure
    if violation.is_on_map and violation.rule in ("treasure", "keys") and suspects.reloading:
        cause = (
            "This line is inside the loop, so the house is read afresh in every turn, and what was "
            "picked up comes back. Call build_house() once, before the loop."
        )
        return _because(failure, cause, suspects.reloading, reports)
    variable = suspects.unchanged.get(_AXIS.get(turn.command, ""))
    if variable and turn.seen_at == turn.before.position != turn.game.position:
        cause = (
            f"Nothing in the loop gives {variable} a new value, so the @ is drawn "
            "in the same place. After a move, store the player's new row and column."
        )
        return _because(failure, cause, suspects.drawing, reports)
    return failure


def _suspects(reports: Reports) -> Suspects:
    with suppress(Wrong, Undecided):  # they only add to a failure that stands without them
        return reports.on(Suspects)
    return Suspects()


def _because(failure: Failure, cause: str, line: int | None, reports: Reports) -> Failure:
    return replace(failure, cause=cause, place=place_in(reports.program, line), advice="")
