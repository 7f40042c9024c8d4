"""What a probe says that a program did. It is a claim until a judge has replayed it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from outfox.exercises.failure import Failure, Undecided, Wrong, why_undecided
from outfox.runner.connection import RunningJob
from outfox.runner.guard import halts
from outfox.runner.messages import DecodeError, Message, is_kind, report_in
from outfox.runner.program import Program

GAVE_UP = Failure(happened="This was not tried, because the program kept having to be stopped.")

_MOST_REPORTS = 40


@dataclass(kw_only=True)
class Report:
    subject: str = ""  # tells apart the reports of one class
    problem: Failure | None = None  # why there is nothing else to report


class Loading(Report):
    """Whether the file can be run at all."""


class Halted(Report):
    """The program has stopped the probe, so no more reports will come."""


@dataclass
class Notes(Report):
    notes: list[Failure]


R = TypeVar("R", bound=Report)


class Reports:
    """A probe's reports. Each is waited for, and decoded, only when a judge asks for it."""

    def __init__(self, program: Program, probe: RunningJob, most: int = _MOST_REPORTS) -> None:
        self.program = program
        self._probe = probe
        self._coming = islice(probe, most)
        self._arrived: list[Message] = []
        self._decoded: dict[int, Report] = {}  # by their places among those that have arrived
        self._fault: Failure | None = None

    @property
    def timed_out(self) -> bool:
        return isinstance(self._probe.failure, halts.Stuck)

    def on(self, kind: type[R], subject: str = "") -> R:
        """Raises `Wrong` if the program did not get this far, or gave an error instead."""
        for place, message in enumerate(self._messages()):
            if is_kind(message, kind):
                if not isinstance(report := self._decoded.get(place), kind):
                    report = self._decoded[place] = report_in(message, kind)
                if report.subject == subject and report.problem:
                    raise Wrong(report.problem)
                if report.subject == subject:
                    return report
        raise self._why_missing(kind)

    def require_loaded(self) -> None:
        self.on(Loading)

    def notes(self) -> list[Failure]:
        return self.on(Notes).notes

    def _messages(self) -> Iterator[Message]:
        yield from self._arrived
        try:
            for message in self._coming:
                self._arrived.append(message)
                yield message
        except Exception as error:
            self._fault = why_undecided(error)

    def _why_missing(self, kind: type[Report]) -> Wrong | Undecided:
        """The learner is blamed only if the program was seen to end the probe."""
        if death := self._probe.failure:
            from outfox.runner.explain.errors import explain

            return Wrong(Failure.of_mistake(self.program, explain(death, self.program)))
        if any(is_kind(message, Halted) for message in self._arrived):
            return Wrong(GAVE_UP)
        silence = DecodeError(f"The report {kind.__name__} did not come.")
        return Undecided(self._fault or why_undecided(silence))
