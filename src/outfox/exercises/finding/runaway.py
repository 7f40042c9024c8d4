"""Stops a trial repair that makes a value double in every turn, as `text += text` does.

That takes all the time and memory within forty turns, so no count of turns can stop it, and where
the job has no process of its own, nothing else would.
"""

import sys
from time import process_time
from types import FrameType

from outfox.runner.guard import halts
from outfox.runner.guard.guard import Guard

_SLOW_TURN = 0.02  # seconds: a thousand usual turns, and more than one tick of Windows' clock
_MOST_SLOW_TURNS = 2  # in one run; an import or the collector can cause one
_TURNS_BETWEEN_LOOKS = 16
_CONTAINERS = (list, tuple, dict)
_USUAL_DEPTH, _MOST_DEPTH, _MOST_ITEMS = 3, 40, 10_000
# The sandbox has fuel to end such a run, and there a look at the clock costs a thousand turns.
_IS_NEEDED = sys.platform != "wasi"


class RunawayWatch:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self.restart()
        if _IS_NEEDED:
            guard.call_at_each_turn(self._look)

    def restart(self) -> None:
        self._last, self._turns, self._slow_turns = process_time(), 0, 0

    @property
    def turns(self) -> int:
        """Those of the latest run. One that the clock ended costs the same on every computer."""
        was_slow = self._slow_turns > _MOST_SLOW_TURNS
        return self._guard.turns if was_slow else self._guard.turns_before_halt

    def _look(self) -> None:
        earlier, self._last = self._last, process_time()
        self._slow_turns += self._last - earlier > _SLOW_TURN
        self._turns += 1
        is_due = self._turns % _TURNS_BETWEEN_LOOKS == 0
        if self._slow_turns > _MOST_SLOW_TURNS or (is_due and self._has_a_deep_value()):
            self._guard.halt(halts.Stuck(None))

    def _has_a_deep_value(self) -> bool:
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != self._guard.program.name:
            frame = frame.f_back
        return bool(frame and any(map(_is_deep, list(frame.f_locals.values()))))


def _is_deep(value: object) -> bool:
    """`x = [x, x]` takes no time or memory, until one print of it takes them all."""
    items = 1
    for depth in range(_MOST_DEPTH):
        if not isinstance(value, _CONTAINERS) or not value:
            break
        items *= len(value)
        if depth >= _USUAL_DEPTH and items > _MOST_ITEMS:
            return True
        value = next(reversed(value.values() if isinstance(value, dict) else value))
    return False
