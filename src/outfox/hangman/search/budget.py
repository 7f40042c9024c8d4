"""Limits on a search. Work is counted, never timed, so a search ends alike on every machine."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_REPORT_EVERY = 20_000


class OutOfWork(Exception):
    """The search was stopped. All that it had proved so far still holds."""


class Budget:
    """Counts work, in units of about a microsecond on a laptop. `report` is called now and then."""

    def __init__(self, limit: float = math.inf, report: Callable[[], None] | None = None) -> None:
        self.spent = 0
        self._limit = limit
        self._report = report
        self._reported = 0

    @property
    def left(self) -> float:
        return self._limit - self.spent

    def spend(self, work: int) -> None:
        """Pay for work that is about to be done."""
        if self.spent + work > self._limit:
            raise OutOfWork
        self.spent += work
        if self._report and self.spent - self._reported > _REPORT_EVERY:
            self._reported = self.spent
            self._report()

    @contextmanager
    def at_most(self, work: float) -> Iterator[None]:
        """Leave the block early, and quietly, if it needs more than this."""
        limit = self._limit
        self._limit = min(limit, self.spent + work)
        try:
            with suppress(OutOfWork):
                yield
        finally:
            self._limit = limit
