"""Follows a running program line by line, for the page's stepper.

Following is slow, so only the start and the end of a long stretch are followed. Its end cannot be
known beforehand, so such a stretch is run twice: see `turns_before_the_end`.
"""

import ast
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from types import FrameType
from typing import Any

from outfox.robot.runs import Calls
from outfox.runner.guard.counters import Function, tree_or_empty
from outfox.runner.guard.guard import Guard
from outfox.runner.program import Program
from outfox.runner.variables import text_of_value
from outfox.wording import shortened

GAP = "Too many lines ran here to keep them all. The first ones and the last ones are kept."

_FIRST_STEPS = 1_000
_LAST_TURNS = 200  # of loops and calls
_MOST_LAST_STEPS = 5_000
_EVENTS_A_STEP = 100  # a comprehension is one step, but we hear of each of its turns
_MOST_CALLS = 8
_WIDEST_CODE = 100
_FUNCTION_FLAG = 1  # inspect.CO_OPTIMIZED, but that module is slow to load

# Hears the frame, the line that has just run in it, and a caption. A gap has only the caption.
OnLine = Callable[[FrameType | None, int | None, str], None]


class LineRecorder:
    """A line is a step once it has run, and also when it calls one of the program's functions."""

    def __init__(self, guard: Guard, on_line: OnLine, resume_after: int | None = None) -> None:
        self.is_following = self.has_gap = False
        self._guard, self._program = guard, guard.program
        self._on_line = on_line
        self._resume_after = resume_after
        self._statements = _statements_by_line(self._program)
        self._running: dict[FrameType, int] = {}  # the line that each call is in
        self._steps_left = 0.0
        self._is_raising = False
        self._earlier_trace = sys.gettrace()
        self._fault: Exception | None = None

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        """Before the program starts, or from within a function that it has called."""
        if self._resume_after is not None:
            self._guard.set_alarm(self._resume_after, lambda: self._follow(_MOST_LAST_STEPS))
        self._follow(_FIRST_STEPS)

    def stop(self) -> None:
        self._guard.clear_alarm()
        self._pause()
        if self._fault:
            raise self._fault

    @property
    def turns_before_the_end(self) -> int:
        """Once the run is over: `resume_after` for a second run, that is to keep its end."""
        return max(0, self._guard.turns_before_halt - _LAST_TURNS)

    def _follow(self, steps: int) -> None:
        self._steps_left = steps
        if not self.is_following:
            for frame in _own_frames(self._program, sys._getframe()):
                self._running[frame] = self._first_line(frame)
                frame.f_trace = self._trace
            self.is_following = True
            sys.settrace(self._trace)

    def _pause(self) -> None:
        sys.settrace(self._earlier_trace)
        self.is_following = False
        self._running.clear()

    def _trace(self, frame: FrameType, event: str, value: object) -> Any:
        """Whatever this raised would rise through the program, and change what it does."""
        if frame.f_code.co_filename != self._program.name or not self.is_following:
            return None
        try:
            self._steps_left -= 1 / _EVENTS_A_STEP
            if self._guard.halted:
                self._pause()
            elif self._steps_left < 0:
                self._pause()
                self.has_gap = True
                self._on_line(None, None, GAP)
            elif _is_shown(frame):
                self._hear(frame, event, value)
                return self._trace
        except (RecursionError, MemoryError):  # the program has left no room for this step
            return self._trace
        except Exception as fault:
            self._fault = fault
        return None

    def _hear(self, frame: FrameType, event: str, value: object) -> None:
        name = frame.f_code.co_name
        if event == "call":
            if caller := next(_own_frames(self._program, frame.f_back), None):
                self._add(caller, f"calls {name}")
        elif event == "line":
            line = self._first_line(frame)
            if line != self._running.get(frame):
                self._add(frame)
            self._running[frame], self._is_raising = line, False
        elif event == "exception":
            self._is_raising = True
        else:
            if not self._is_raising:
                self._add(frame, "" if value is None else f"gives {text_of_value(value)}")
            self._running.pop(frame, None)

    def _add(self, frame: FrameType, effect: str = "") -> None:
        line = self._running.get(frame)
        statement = self._statements.get(line or 0)
        # A def line is a step when its function is called, and not when it is defined.
        is_defining = isinstance(statement, Function) and statement.name != frame.f_code.co_name
        if line and not is_defining:
            self._steps_left -= 1
            self._on_line(frame, line, caption(self._program, line, effect))

    def _first_line(self, frame: FrameType) -> int:
        """A statement of several lines is one step."""
        statement = self._statements.get(frame.f_lineno)
        return statement.lineno if statement else frame.f_lineno


def caption(program: Program, line: int | None, effect: str = "") -> str:
    code = shortened(program.text_of(line).strip(), _WIDEST_CODE)
    return f"{code}  → {effect}" if effect else code


def calls_in_progress(program: Program, frame: FrameType | None) -> Calls:
    """The innermost few, outermost first."""
    frames = list(islice(_own_frames(program, frame), _MOST_CALLS))
    return tuple((each.f_code.co_name, each.f_lineno) for each in reversed(frames))


def running_frame(program: Program) -> FrameType | None:
    return next(_own_frames(program, sys._getframe()), None)


def _own_frames(program: Program, frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        if frame.f_code.co_filename == program.name and _is_shown(frame):
            yield frame
        frame = frame.f_back


def _is_shown(frame: FrameType) -> bool:
    """A lambda, a comprehension or the body of a class is a part of its line, and no call."""
    name, is_function = frame.f_code.co_name, bool(frame.f_code.co_flags & _FUNCTION_FLAG)
    return name == "<module>" or (is_function and not name.startswith("<"))


def _statements_by_line(program: Program) -> dict[int, ast.stmt]:
    """Of a block, only the lines before its body."""
    statements: dict[int, ast.stmt] = {}
    for node in program.nodes if tree_or_empty(program).body else ():
        if isinstance(node, ast.stmt) and not isinstance(node, ast.Match):
            body = getattr(node, "body", None)
            end = body[0].lineno if body else (node.end_lineno or node.lineno) + 1
            statements |= dict.fromkeys(range(node.lineno, end), node)
    return statements
