"""Stops a trial repair that makes a value double in every turn, as `text += text` does.

That takes all the time and memory within forty turns, so no count of turns can stop it, and where
the job has no process of its own, nothing else would.
"""

import sys
from time import process_time

from outfox.runner.guard import halts
from outfox.runner.guard.guard import Guard

_SLOW_TURN = 0.02  # seconds: a thousand usual turns, and more than one tick of Windows' clock
_MOST_SLOW_TURNS = 2  # in one run; an import or the collector can cause one
# The sandbox has fuel to end such a run, and there a look at the clock costs a thousand turns.
_IS_NEEDED = sys.platform != "wasi"


class RunawayWatch:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self.restart()
        if _IS_NEEDED:
            guard.call_at_each_turn(self._look)

    def restart(self) -> None:
        self._last, self._slow_turns = process_time(), 0

    @property
    def turns(self) -> int:
        """Those of the latest run. A runaway costs the same on every computer."""
        has_run_away = self._slow_turns > _MOST_SLOW_TURNS
        return self._guard.turns if has_run_away else self._guard.turns_before_halt

    def _look(self) -> None:
        earlier, self._last = self._last, process_time()
        if self._last - earlier > _SLOW_TURN:
            self._slow_turns += 1
            if self._slow_turns > _MOST_SLOW_TURNS:
                self._guard.halt(halts.Stuck(None))
