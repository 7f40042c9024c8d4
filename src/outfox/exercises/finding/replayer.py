"""Has samples replayed beside the student's code, within an allowance of work."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from outfox.exercises.failure import show_if_debugging
from outfox.exercises.finding.reports import Replayed, Replays, Request, Version
from outfox.exercises.samples import World
from outfox.exercises.witness import Witness
from outfox.runner.connection import Connect
from outfox.runner.messages import is_kind, report_in
from outfox.runner.program import Program

_JOB = "outfox.exercises.finding.replay_job:run"
_FIRST_TURNS = 300_000  # for the program as it is
_SPARE_TURNS = 2_000
_MOST_DEATHS = 2  # each may cost seconds


class Replayer:
    def __init__(self, program: Program, connect: Connect, work: int) -> None:
        self.work_left = work
        self.on_work: Callable[[], None] = lambda: None
        self._program, self._connect = program, connect
        self._runs: list[Witness | World] = []
        self._turns: list[int] = []
        self._deaths = 0

    @property
    def can_run(self) -> bool:
        return self.work_left > 0 and self._deaths < _MOST_DEATHS

    def add(self, runs: Sequence[Witness | World]) -> list[Replayed]:
        """Returns what the program does in them as it is, as far as the work lasts."""
        if not runs:
            return []
        first = len(self._runs)
        self._runs += runs
        self._turns += [min(_FIRST_TURNS, self.work_left // 20)] * len(runs)
        whole = Version({}, range(first, len(self._runs)))
        replays = next(self.replayed([whole], records_lines=True), [])
        ended = [each.turns for each in replays if each.turns < self._turns[each.run]]
        usual = max(ended, default=0)
        # A repair that takes far longer than the program did has made a loop endless.
        self._turns[first:] = [_SPARE_TURNS + 4 * min(each.turns, usual) for each in replays]
        del self._runs[first + len(replays) :]
        return replays

    def replayed(
        self, versions: Sequence[Version], records_lines: bool = False, fragile: Sequence[int] = ()
    ) -> Iterator[list[Replayed]]:
        """For each version in turn. One that brings its job down has no replays."""
        done = 0
        while done < len(versions) and self.can_run:
            rest = versions[done:]
            request = Request(self._runs, self._turns, rest, self.work_left, records_lines, fragile)
            for report in self._reports(request):
                self.work_left -= max(report.work, 1)
                self.on_work()
                done += 1
                yield report.replays
            if done < len(versions) and self.work_left > 0:
                self._deaths += 1
                done += 1
                yield []

    def _reports(self, request: Request) -> Iterator[Replays]:
        try:
            with self._connect(_JOB, self._program, request) as job:
                messages = (message for message in job if is_kind(message, Replays))
                for message in islice(messages, len(request.versions)):
                    yield report_in(message, Replays)
        except Exception as error:  # a repair may break anything, our job too
            show_if_debugging(error)
