"""Reads what one process says that a robot did, and replays it under the rules."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from outfox import limits
from outfox.robot import rules
from outfox.robot.levels import Level
from outfox.robot.messages import LABELS
from outfox.robot.proof.challenge import Challenge
from outfox.robot.proof.prover import Search
from outfox.robot.proof.tally import Tally
from outfox.robot.rules import Ending
from outfox.robot.runs import Run, Step
from outfox.runner.connection import RunningJob
from outfox.runner.explain.needs import Need
from outfox.runner.guard import halts
from outfox.runner.messages import DecodeError, Message, is_kind, report_in
from outfox.runner.program import Program
from outfox.runner.robot.distances import may_use_distances
from outfox.runner.robot.reports import ClaimBatch, RunEnded, SearchEnded

Progress = Callable[[int, int], None]  # hears how many worlds are checked, and of how many

_MOST_CLAIMED = 128 * limits.MB
_LONGEST_REMEMBERED = 1 * limits.MB


class Searched(NamedTuple):
    claims: str  # one a line
    tally: Tally | None = None  # as the process counted; None if it ended before it had
    lost: Level | None = None


class JobReader:
    """The reports of one `jobs.play_and_prove`, to be read in the order of its request.

    `failure` is set once the process has ended too early. A report that is garbled, or is
    missing though the job ended well, is not the learner's doing: it raises `DecodeError`.
    """

    def __init__(self, program: Program, job: RunningJob) -> None:
        self.failure: BaseException | None = None
        self._program = program
        self._job = job
        self._messages: Iterator[Message] = (each for each in job if not is_kind(each, Need))

    def run(self, level: Level, seed: int) -> Run:
        steps: list[Step] = []
        for message in self._messages:
            if is_kind(message, RunEnded):
                return self._finished(report_in(message, RunEnded), level, seed, steps)
            step = report_in(message, Step)
            if step.action is not None and not rules.is_action(step.action):
                raise DecodeError(f"{step.action[:20]!r} is not one of the robot's commands.")
            steps.append(step)
        return killed_run(self._program, level, seed, self._why_silent(), steps)

    def search(self, progress: Progress | None) -> Searched:
        batches: list[str] = []
        size = 0
        for message in self._messages:
            if is_kind(message, SearchEnded):
                ended = report_in(message, SearchEnded)
                return Searched("".join(batches), ended.tally, ended.lost)
            batch = report_in(message, ClaimBatch)
            if batch.claims:
                batches.append(batch.claims + "\n")
            if (size := size + len(batch.claims)) > _MOST_CLAIMED:
                self.failure = halts.Died(None)
                break
            if progress:
                progress(batch.checked, batch.worlds)
        self._why_silent()
        return Searched("".join(batches))

    def _why_silent(self) -> BaseException:
        self.failure = self.failure or self._job.failure
        if self.failure is None:
            raise DecodeError("The robot's job ended without its last report.")
        return self.failure

    def _finished(self, ended: RunEnded, level: Level, seed: int, steps: list[Step]) -> Run:
        ending, notes = ended.ending, ended.notes
        run = Run(
            self._program, None, level, seed, tuple(steps), ending, ended.line, ended.outcome, notes
        )
        if run.ending is ending:
            return replace(run, cause=ended.cause, chain=ended.chain)
        advice = (
            f'Your program\'s run says "{LABELS[ending]}", but the replay disagrees: its commands '
            f'alone end in "{LABELS[run.ending]}". Only commands may move the robot.'
        )
        return replace(run, reported=run.ending, outcome=advice)


def killed_run(
    program: Program, level: Level, seed: int, failure: BaseException, steps: list[Step]
) -> Run:
    from outfox.runner.explain.errors import explain

    line, advice = explain(failure, program)
    return Run(program, None, level, seed, tuple(steps), ending_of(failure), line, advice)


def ending_of(failure: BaseException) -> Ending:
    return Ending.ENDLESS if isinstance(failure, halts.Endless) else Ending.ERROR


def replayed(challenge: Challenge, uses_distances: bool, claims: str) -> Search:
    search = Search(challenge, uses_distances)
    search.replay(claims.splitlines())
    return search


def replayed_tally(program: Program, challenge: Challenge, claims: str) -> Tally:
    tally = _remembered_tally if len(claims) <= _LONGEST_REMEMBERED else _tally
    return tally(challenge, may_use_distances(program), claims)


def _tally(challenge: Challenge, uses_distances: bool, claims: str) -> Tally:
    return replayed(challenge, uses_distances, claims).tally()


# However they are written, most of a class's robots give the same commands.
_remembered_tally = lru_cache(maxsize=32)(_tally)
