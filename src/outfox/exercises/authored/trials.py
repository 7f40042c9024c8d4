"""Has the probe make some trials, and starts it again if one of them brings it down."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from outfox.exercises.authored.definition import CheckSpec
from outfox.exercises.authored.reports import Ban, Request, Trial, Tried, Use, Uses
from outfox.exercises.failure import Failure, Undecided, Wrong
from outfox.exercises.reports import GAVE_UP, Reports
from outfox.runner.connection import Connect
from outfox.runner.program import Program

_JOB = "outfox.exercises.authored.probe:run"
_OTHER_REPORTS = 40


class Lost(NamedTuple):
    """A trial during which the probe died, so that nothing is known of its calls."""

    failure: Failure


def trial_for(check: CheckSpec, arguments: Sequence[str], keeps_printing: bool) -> Trial:
    return Trial(check.call, arguments, check.typed if check.is_dialog else None, keeps_printing)


class Trials:
    def __init__(self, program: Program, connect: Connect, request: Request) -> None:
        self.program = program
        self.timed_out = False
        self.uses: Mapping[str, Use] = {}
        self.notes: Sequence[Failure] = ()
        self._connect = connect
        self._request = request

    def run(
        self, trials: Sequence[Trial], bans: Mapping[str, Ban] = {}, starts: int = 3
    ) -> list[Tried | Lost]:
        """Raises `Wrong` if the program cannot be run at all."""
        results = self._start(trials, bans)
        for _ in range(starts - 1):
            if len(results) < len(trials):
                results += self._start(trials[len(results) :], {})
        return results + [Lost(GAVE_UP)] * (len(trials) - len(results))

    def _start(self, trials: Sequence[Trial], bans: Mapping[str, Ban]) -> list[Tried | Lost]:
        results: list[Tried | Lost] = []
        request = self._request._replace(trials=trials, bans=bans)
        with self._connect(_JOB, self.program, request) as running:
            reports = Reports(self.program, running, most=len(trials) + _OTHER_REPORTS)
            try:
                reports.require_loaded()
                if bans:
                    self.uses = reports.on(Uses).by_check
                for number in range(len(trials)):
                    try:
                        results.append(reports.on(Tried, str(number)))
                    except Wrong as death:
                        return [*results, Lost(death.failure)]
                with suppress(Wrong, Undecided):
                    self.notes = reports.notes()
            finally:
                self.timed_out |= reports.timed_out
        return results
