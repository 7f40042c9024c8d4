"""What a probe says that a program did. It is a claim until a judge has replayed it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from outfox.exercises.failure import Failure, Undecided, Wrong, why_undecided
from outfox.records import Record
from outfox.runner.connection import Message
from outfox.runner.guard import halts
from outfox.runner.messages import decoded
from outfox.runner.program import Program

GAVE_UP = Failure(happened="This was not tried, because the program kept having to be stopped.")

_MOST_REPORTS = 40


class Reports:
    """A probe's reports by subject. Each is waited for only when a judge asks for it.

    `death` gives whatever ended the probe before it had sent them all.
    """

    def __init__(
        self,
        program: Program,
        messages: Iterable[Message],
        death: Callable[[], BaseException | None] = lambda: None,
    ) -> None:
        self.program = program
        self._messages = islice(messages, _MOST_REPORTS)
        self._death = death
        self._fault: Failure | None = None
        self._reports: dict[str, Record] = {}

    @property
    def timed_out(self) -> bool:
        return isinstance(self._death(), halts.Stuck)

    def on(self, subject: str) -> Record:
        """Raises `Wrong` if the program did not get this far, or gave an error instead."""
        while subject not in self._reports:
            if (message := self._next_message()) is None:
                raise Wrong(self._why_silent())
            self._reports[str(message.get("subject"))] = Record(self.program.name, message)
        if problem := failure_in(self._reports[subject], "problem"):
            raise Wrong(problem)
        return self._reports[subject]

    def require_loaded(self) -> None:
        self.on("loading")

    def notes(self) -> list[Failure]:
        with suppress(Wrong):
            return [decoded(note.fields, Failure) for note in self.on("notes").parts("notes")]
        return []

    def _next_message(self) -> Message | None:
        try:
            message = next(self._messages, None)
        except Exception as error:
            self._fault = why_undecided(error)
        if self._fault:
            raise Undecided(self._fault)
        return message

    def _why_silent(self) -> Failure:
        from outfox.runner.explain.errors import explain

        death = self._death()
        return Failure.of_mistake(self.program, explain(death, self.program)) if death else GAVE_UP


def failure_in(report: Record, field: str) -> Failure | None:
    fields = report.optional(field, dict)
    return decoded(fields, Failure) if fields else None
