"""The robot's job beside a learner's code. The `Referee` starts it and checks its claims."""

import time
from collections.abc import Iterable
from functools import partial

from outfox.robot.levels import Level
from outfox.robot.proof.challenge import Challenge
from outfox.robot.proof.prover import Attempt, Claim, Search
from outfox.robot.rules import Ending
from outfox.robot.runs import Run
from outfox.runner.connection import Link
from outfox.runner.explain.needs import NeedReporter
from outfox.runner.program import Program
from outfox.runner.robot.distances import may_use_distances
from outfox.runner.robot.reports import ClaimBatch, Request, RunEnded, SearchEnded
from outfox.runner.robot.simulator import Simulator

_BATCH_SECONDS = 0.03
_RUNS_A_LOOK = 16  # at the clock, which in the sandbox takes half as long as a run


def play_and_prove(program: Program, request: Request, link: Link) -> None:
    """Play each of the request's levels, and then prove each of its challenges."""
    far = may_use_distances(program)
    searches = [Search(each, far) for each in request.challenges]  # before any clock runs
    counts_losses = request.counts_losses
    with Simulator(program) as simulator:
        simulator.on_extra_run = link.restart_watchdog
        simulator.on_error = NeedReporter(program, link)
        for challenge, level, _ in request.levels:
            run = _play(simulator, challenge, level, request.seed, link)
            counts_losses &= run.reported is Ending.WON
        for challenge, search in zip(request.challenges, searches, strict=True):
            claims = search.run(partial(simulator.attempt, challenge), counts_losses)
            _send_claims(claims, search, request.sent_singly, link)
            _send_verdict(simulator, challenge, search, link)


def _play(simulator: Simulator, challenge: Challenge, level: Level, seed: int, link: Link) -> Run:
    """Send each step as it happens, so that a run that has to be killed still has its steps."""
    link.restart_watchdog()
    run = simulator.play_world(challenge, level, seed, link.send)
    link.send(RunEnded(run.reported, run.line, run.outcome, run.cause, run.notes, run.chain))
    return run


def _send_claims(claims: Iterable[Claim], search: Search, singly: int, link: Link) -> None:
    """Send claims in batches, but the first `singly` one by one, to show which run kills us."""
    batch: list[Claim] = []
    due = 0.0

    def send_batch() -> None:
        link.send(ClaimBatch("\n".join(batch), search.checked, search.size))
        link.restart_watchdog()
        batch.clear()

    link.restart_watchdog()
    for done, claim in enumerate(claims, 1):
        batch.append(claim)
        if done <= singly or (done % _RUNS_A_LOOK == 0 and time.monotonic() > due):
            send_batch()
            due = time.monotonic() + _BATCH_SECONDS
    send_batch()


def _send_verdict(simulator: Simulator, challenge: Challenge, search: Search, link: Link) -> None:
    def attempt(maze: str, moves: int, seed: int) -> Attempt:
        link.restart_watchdog()
        return simulator.attempt(challenge, maze, moves, seed)

    tally, lost = search.tally(), search.smallest_lost(attempt)
    link.send(SearchEnded(tally, lost))
    if lost:
        _play(simulator, challenge, lost, tally.smallest or 0, link)
