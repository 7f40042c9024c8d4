"""Plays and proves a robot program over a connection, in one process while that one lasts."""

import ast
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from outfox.robot.levels import ANY_LEVEL, Level, NumberedLevel, own_function_names
from outfox.robot.proof.challenge import ALL_CORRIDORS, Challenge, as_challenge
from outfox.robot.proof.tally import Proof, Tally
from outfox.robot.rules import Ending
from outfox.robot.runs import Run
from outfox.runner.connection import Connect
from outfox.runner.guard import counters, halts
from outfox.runner.guard.halts import OutOfTotalTime
from outfox.runner.program import Program
from outfox.runner.robot import claims
from outfox.runner.robot.claims import JobReader, Progress, Searched
from outfox.runner.robot.distances import may_use_distances
from outfox.runner.robot.reports import LevelToPlay, Request

_JOB = "outfox.runner.robot.jobs:play_and_prove"
_PATIENCE = 2  # how often in a row a check waits for the clock, which costs seconds each time


@dataclass
class Referee:
    """`timed_out` turns true once the clock, and not a count, has ended one of its runs.

    A `trusting` referee saves time by not replaying a proof's runs. Never use one for marks.
    """

    program: Program
    connect: Connect
    trusting: bool = False
    timed_out: bool = False

    def play(self, levels: Sequence[NumberedLevel], seed: int = 0) -> list[Run]:
        """One run for each level. A run that kills its process costs only that level."""
        played: list[Run] = []
        while wanted := _to_play(levels[len(played) :]):
            with self._process(Request(wanted, seed=seed)) as process:
                played += _runs(process, wanted, seed)
        return played

    def play_world(self, challenge: Challenge, level: Level, seed: int = 0) -> Run:
        with self._process(Request([LevelToPlay(challenge, level)], seed=seed)) as process:
            return process.run(level, seed)

    def prove(
        self, challenge: Challenge | int = ALL_CORRIDORS, progress: Progress | None = None
    ) -> Proof:
        challenge = as_challenge(challenge)
        with self._process(Request(challenges=[challenge])) as process:
            searched = self._search(process, challenge, progress)
        return self._proof(challenge, *searched, progress)

    def prove_all(self, challenges: Sequence[Challenge]) -> list[Proof]:
        return self.check([], challenges)[1]

    def check(
        self, levels: Sequence[NumberedLevel], challenges: Sequence[Challenge]
    ) -> tuple[list[Run], list[Proof]]:
        """A proof for each challenge, and the levels' runs: all, unless it is stuck in many.

        Once a level is lost, a proof stops at its first loss: to count the others could take
        many times as long as a winner's whole proof.
        """
        wanted = _to_play(levels)
        runs: list[Run] = []
        proofs: list[Proof] = []
        stuck_in_a_row = out_of_time = 0
        while len(runs) < len(wanted) or len(proofs) < len(challenges):
            rest = wanted[len(runs) :], challenges[len(proofs) :]
            with self._process(Request(*rest, counts_losses=_all_won(runs))) as process:
                played = _runs(process, wanted[len(runs) :], 0)
                searches = []
                for challenge in challenges[len(proofs) :]:
                    if process.failure is None:
                        searches.append((challenge, *self._search(process, challenge)))
            failure = process.failure
            runs += played
            proofs += [self._proof(*search) for search in searches]
            if isinstance(failure, halts.Stuck):
                stuck_in_a_row = stuck_in_a_row + 1 if len(played) == 1 else 1
            out_of_time += isinstance(failure, OutOfTotalTime)
            if _PATIENCE in (stuck_in_a_row, out_of_time):
                wanted = wanted[: len(runs)]
            if failure and (out_of_time == _PATIENCE or self._fails_to_load(failure)):
                untried = challenges[len(proofs) :]
                proofs += [self._proof(each, Searched(""), None, failure) for each in untried]
        return runs, [replace(proof, counts_losses=_all_won(runs)) for proof in proofs]

    @contextmanager
    def _process(self, request: Request) -> Iterator[JobReader]:
        # Each world is sent once, as text, and not as a Level as well.
        challenges = [replace(each, worlds=each.all_worlds) for each in request.challenges]
        with self.connect(_JOB, self.program, replace(request, challenges=challenges)) as job:
            process = JobReader(self.program, job)
            yield process
        self.timed_out |= isinstance(process.failure, halts.Stuck)

    def _search(
        self, process: JobReader, challenge: Challenge, progress: Progress | None = None
    ) -> tuple[Searched, Run | None, BaseException | None]:
        """What the process found, its run on the world that it lost, and what ended it."""
        searched = process.search(progress)
        if searched.tally and searched.lost:
            run = process.run(searched.lost, searched.tally.smallest or 0)
            return searched, None if isinstance(process.failure, OutOfTotalTime) else run, None
        return searched, None, process.failure

    def _proof(
        self,
        challenge: Challenge,
        searched: Searched,
        run: Run | None,
        failure: BaseException | None,
        progress: Progress | None = None,
    ) -> Proof:
        worlds, unfinished = challenge.all_worlds, None
        is_cut_short = isinstance(failure, OutOfTotalTime)
        if failure and not is_cut_short and searched.claims.count("\n") >= Request.sent_singly:
            # The batch that was under way is lost, so go over it again one run at a time.
            with self._process(Request(challenges=[challenge], sent_singly=sys.maxsize)) as process:
                searched, run, failure = self._search(process, challenge, progress)
        if self.trusting and searched.tally and (run or not searched.lost):
            return Proof(worlds, searched.tally, run)
        if isinstance(failure, OutOfTotalTime):
            unfinished = str(failure)
        if failure and not unfinished:
            tally, run = self._with_killed_run(challenge, searched, failure)
        else:
            tally = claims.replayed_tally(self.program, challenge, searched.claims)
        if tally.smallest is None:
            return Proof(worlds, tally, None, unfinished)
        lost = worlds[tally.smallest]
        if run is None or (worlds.exhaustive and run.level != lost):
            run = self.play_world(challenge, lost, tally.smallest)
        return Proof(worlds, tally, run, unfinished)

    def _with_killed_run(
        self, challenge: Challenge, searched: Searched, failure: BaseException
    ) -> tuple[Tally, Run | None]:
        search = claims.replayed(challenge, may_use_distances(self.program), searched.claims)
        run = None
        if (index := search.next_world) is not None:
            search.lose_next_world(claims.ending_of(failure))
            run = claims.killed_run(self.program, challenge.all_worlds[index], index, failure, [])
        return search.tally(), run

    def _fails_to_load(self, failure: BaseException) -> bool:
        """Whether it happened in the file's top level, and so would happen in every run."""
        line = getattr(failure, "line", None) or 0
        nodes = ast.walk(counters.tree_or_empty(self.program))
        places = [node for node in nodes if isinstance(node, counters.Function | ast.Lambda)]
        return line > 0 and not any(n.lineno <= line <= (n.end_lineno or 0) for n in places)


def _to_play(levels: Sequence[NumberedLevel]) -> list[LevelToPlay]:
    return [
        LevelToPlay(Challenge([], (*own_function_names(number), *ANY_LEVEL)), level, number)
        for number, level in levels
    ]


def _all_won(runs: Sequence[Run]) -> bool:
    return all(run.ending is Ending.WON for run in runs)


def _runs(process: JobReader, wanted: Sequence[LevelToPlay], seed: int) -> list[Run]:
    runs = []
    for each in wanted:
        if process.failure is None:
            runs.append(replace(process.run(each.level, seed), number=each.number))
    return runs
