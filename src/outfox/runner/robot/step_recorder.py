"""Notes each command and print of a run, with the line that did it and the variables then.

For the page, the lines in between are steps too.
"""

import sys
from collections.abc import Callable
from traceback import walk_tb
from types import FrameType

from outfox.robot import rules
from outfox.robot.rules import Action
from outfox.robot.runs import Changes, Step
from outfox.runner.guard.guard import Guard
from outfox.runner.line_recorder import LineRecorder, calls_in_progress, caption
from outfox.runner.variables import VariableWatcher

_PRINTS_WITH_STEPS = 1_000  # later ones are kept together, as the run's last step
_REPEATS_LOOKED_UP = 1_000  # to find the line of each in an endless loop would take a second
_TURNS_ON_ONE_SPOT = 40  # of any more, only where they leave the robot facing is kept
_SHORTEST_TURNS = ("", rules.TURN_RIGHT, rules.TURN_RIGHT * 2, rules.TURN_LEFT)


class StepRecorder:
    """Collects a run's steps. A loop that only spins or reads the sensors again adds nothing."""

    def __init__(
        self,
        guard: Guard,
        on_step: Callable[[Step], None],
        every_line: bool = False,
        resume_after: int | None = None,
    ) -> None:
        self.lines = LineRecorder(guard, self._add_line, resume_after) if every_line else None
        self.steps: list[Step] = []
        self.last_line: int | None = None
        self._program = guard.program
        self._on_step = on_step
        self._watcher = VariableWatcher(guard.program.source, draws_grids=every_line)
        # The lines of the free actions since the last move, for each way that the robot faced.
        self._since_last_move: dict[tuple[Action, int], tuple[int | None, ...]] = {}
        self._repeats = 0
        self._turns_here = 0
        self._facing = self._recorded_facing = 0  # quarter turns clockwise
        self._turn_line: int | None = None
        self._prints = 0
        self._unfinished: list[str] = []
        self._unfinished_line: int | None = None

    def add_action(self, action: Action) -> None:
        if action in rules.TURNS:
            self._add_turn(action)
            return
        lines = self._since_last_move.get((action, self._facing), ())
        if lines and self._repeats > _REPEATS_LOOKED_UP:
            return
        self.last_line = line = self._program.running_line()
        if line in lines:
            self._repeats += 1
            return
        if rules.is_free(action):
            self._since_last_move[action, self._facing] = (*lines, line)
        else:
            self._since_last_move.clear()
            self._turns_here = 0
        self._catch_up_with_turns()
        self._add_command(line, action)

    def add_output(self, text: str) -> None:
        if not self._unfinished:
            self._unfinished_line = self._program.running_line()
        self._unfinished.append(text)
        if self._prints < _PRINTS_WITH_STEPS and text.endswith("\n"):
            self.flush_output()

    def finish(self, error: BaseException | None = None) -> None:
        """Add what is still held back, and the variables at the line that raised `error`."""
        self._catch_up_with_turns()
        self.flush_output()
        if isinstance(error, Exception):
            places = [place for place in walk_tb(error.__traceback__) if self._is_own(place[0])]
            if places and (changes := self._watcher.changes(places[-1][0], at_any_cost=True)):
                self._add(Step(places[-1][1], variables=changes), places[-1][0])

    def flush_output(self) -> None:
        if output := "".join(self._unfinished):
            self._prints += 1
            self._add(Step(self._unfinished_line, None, output, self._changes()))
        self._unfinished.clear()

    def _add_line(self, frame: FrameType | None, line: int | None, code: str) -> None:
        """A line that has just given a command or printed needs a step only for its variables."""
        if self._prints < _PRINTS_WITH_STEPS:
            self.flush_output()
        changes = self._watcher.changes(frame, at_any_cost=True)
        last = self.steps[-1] if self.steps else Step(None)
        is_told = last.line == line and not last.code and code == caption(self._program, line)
        if changes or not is_told:
            self._add(Step(line, variables=changes, code=code), frame)

    def _add_turn(self, action: Action) -> None:
        self._facing = (self._facing + rules.TURNS[action]) % 4
        self._turns_here += 1
        if self._turns_here <= _REPEATS_LOOKED_UP:
            self.last_line = self._turn_line = self._program.running_line()
        if self._turns_here <= _TURNS_ON_ONE_SPOT:
            self._since_last_move.clear()
            self._recorded_facing = self._facing
            self._add_command(self._turn_line, action)

    def _catch_up_with_turns(self) -> None:
        for turn in _SHORTEST_TURNS[self._facing - self._recorded_facing]:
            self._add(Step(self._turn_line, turn))
        self._recorded_facing = self._facing

    def _add_command(self, line: int | None, action: Action) -> None:
        if self._prints < _PRINTS_WITH_STEPS:
            self.flush_output()
        self._add(Step(line, action, variables=self._changes()))

    def _changes(self) -> Changes:
        frame: FrameType | None = sys._getframe()
        while frame and not self._is_own(frame):
            frame = frame.f_back
        is_following = bool(self.lines and self.lines.is_following)
        return self._watcher.changes(frame, at_any_cost=is_following) if frame else ()

    def _is_own(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename == self._program.name

    def _add(self, step: Step, frame: FrameType | None = None) -> None:
        if self.lines:
            step = step._replace(calls=calls_in_progress(self._program, frame or sys._getframe()))
        self._on_step(step)
        self.steps.append(step)
