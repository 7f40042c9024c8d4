"""Beside the student's code: notes which lines run in each turn, and what one of them does."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from outfox.exercises.finding.reports import Visit
from outfox.runner.program import Program
from outfox.runner.variables import VariableWatcher, text_of_value

MOST_VISITS = 200


class Tracer:
    def __init__(self, program: Program, watched: int) -> None:
        self.lines: list[set[int]] = [set()]
        self.visits: list[Visit] = []
        self._name, self._watched = program.name, watched
        self._watcher = VariableWatcher(" ".join(re.findall(r"\w+", program.text_of(watched))))
        self._open: dict[FrameType, dict[str, str]] = {}  # the variables as the line began

    def begin_turn(self) -> None:
        self.lines.append(set())

    @contextmanager
    def following(self) -> Iterator[None]:
        earlier = sys.gettrace()
        sys.settrace(self._enter)
        try:
            yield
        finally:
            sys.settrace(earlier)
            for before in self._open.values():  # it was still running when the run ended
                self.visits.append(Visit(len(self.lines) - 1, before, {}, self._watched, ""))

    def _enter(self, frame: FrameType, event: str, value: object) -> Any:
        if frame.f_code.co_filename != self._name:
            return None
        name = frame.f_code.co_name
        is_part_of_a_line = name.startswith("<") and name != "<module>"
        return self._watch if self._watched and not is_part_of_a_line else self._note

    def _note(self, frame: FrameType, event: str, value: object) -> Any:
        self.lines[-1].add(frame.f_lineno)
        return self._note

    def _watch(self, frame: FrameType, event: str, value: object) -> Any:
        line = 0 if event == "return" else frame.f_lineno
        if len(self.visits) < MOST_VISITS:
            with suppress(RuntimeError, MemoryError):  # the program has left no room to look
                if frame in self._open and (event == "exception" or line != self._watched):
                    self._close(frame, line, text_of_value(value) if event == "return" else "")
                elif event == "line" and line == self._watched and frame not in self._open:
                    self._open[frame] = self._watcher.read(frame)
        return self._watch

    def _close(self, frame: FrameType, line: int, returned: str) -> None:
        before, now = self._open.pop(frame), self._watcher.read(frame)
        changed = {name: text for name, text in now.items() if before.get(name) != text}
        self.visits.append(Visit(len(self.lines) - 1, before, changed, line, returned))
