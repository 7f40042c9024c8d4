"""A failure that comes of our lacking a window or a library is no failure, in any exercise."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from outfox.exercises.failure import Failure, place_in
from outfox.runner.connection import Connect, RunningJob
from outfox.runner.explain.needs import Need
from outfox.runner.messages import Message, is_kind, report_in
from outfox.runner.program import Program

_MOST_NEEDS = 20


class UnmetNeeds:
    """Give `connect` to a probe. It overhears each `Need` that the probe's jobs report."""

    def __init__(self, program: Program, connect: Connect) -> None:
        self._program, self._connect = program, connect
        self._needs: list[Need] = []

    @contextmanager
    def connect(self, job: str, program: Program, request: object) -> Iterator[RunningJob]:
        with self._connect(job, program, request) as running:
            yield _Overheard(running, self._needs)

    def behind(self, failure: Failure) -> Failure | None:
        """Why this failure proves nothing, unless it is shown to lie on another line."""
        if failure.our_fault or failure.not_started:
            return None
        for need in self._needs:
            if not (failure.place and need.line) or failure.place.line == need.line:
                place = place_in(self._program, need.line)
                return Failure(
                    cause=need.cause, advice=need.advice, place=place, witness=failure.witness
                )
        return None


@dataclass
class _Overheard:
    _job: RunningJob
    _needs: list[Need]

    @property
    def failure(self) -> BaseException | None:
        return self._job.failure

    def __iter__(self) -> Iterator[Message]:
        for message in self._job:
            if not is_kind(message, Need):
                yield message
            elif len(self._needs) < _MOST_NEEDS:
                self._needs.append(report_in(message, Need))
