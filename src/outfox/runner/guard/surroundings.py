"""Stands in for what a program expects around it: a terminal, a shell, and time to wait."""

import atexit
import io
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from outfox.runner.guard.threads import Threads
from outfox.runner.program import Program

StandIn = tuple[object, str, object]  # an owner, a name, and what to put there

_CLOCKS = ("time", "monotonic", "perf_counter")
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|c)")
_SECONDS_A_LOOK = 0.05  # that a loop which only watches the clock takes for each turn
_monotonic = time.monotonic


class Clocks:
    """A pause only slows a run down, so the program's clocks are put forward instead."""

    def __init__(self, program: Program, turns: Callable[[], int], threads: Threads) -> None:
        self._program = program
        self._turns = turns
        self._threads = threads
        self._skipped = 0.0
        self._last_look = 0

    def stand_ins(self) -> Iterator[StandIn]:
        yield time, "sleep", self._sleep
        for name in _CLOCKS:
            yield time, name, self._forward(getattr(time, name), float)
            in_ns = f"{name}_ns"
            yield time, in_ns, self._forward(getattr(time, in_ns), lambda s: int(s * 1e9))

    def calendar(self, method: Any) -> Any:
        """For the likes of `datetime.now`, whose class cannot be patched."""
        datetime = sys.modules.get("datetime")
        if datetime is None or getattr(method, "__self__", None) is not datetime.datetime:
            return method
        return self._forward(method, lambda seconds: datetime.timedelta(seconds=seconds))

    def _sleep(self, seconds: float) -> None:
        if not hasattr(seconds, "__index__") and not isinstance(seconds, float):
            raise TypeError(
                f"{type(seconds).__name__!r} object cannot be interpreted as an integer"
            )
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        end = self._now() + seconds
        if not self._threads.pause(lambda: self._now() >= end):
            self._skipped += seconds

    def _now(self) -> float:
        return _monotonic() + self._skipped

    def _forward(self, real: Callable[..., Any], unit: Callable[[float], object]) -> object:
        def clock(*arguments: object, **options: object) -> object:
            now = real(*arguments, **options)
            if not is_caller(self._program):  # our own time limits need the true time
                return now
            self._skipped += _SECONDS_A_LOOK * (self._turns() == self._last_look + 1)
            self._last_look = self._turns()
            return now + unit(self._skipped)

        return clock


class ExitHandlers:
    """What a program gives to `atexit` belongs to its run, and not to our process."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._handlers: list[partial[object]] = []

    def stand_ins(self) -> Iterator[StandIn]:
        real_register, real_unregister = atexit.register, atexit.unregister

        def register(function: Any, /, *arguments: object, **options: object) -> object:
            if not is_caller(self._program):
                return real_register(function, *arguments, **options)
            self._handlers.append(partial(function, *arguments, **options))
            return function

        def unregister(function: Any, /) -> None:
            self._handlers = [each for each in self._handlers if each.func != function]
            real_unregister(function)

        yield atexit, "register", register
        yield atexit, "unregister", unregister

    def run(self) -> None:
        while self._handlers:
            with suppress(Exception):  # Python only reports it
                self._handlers.pop()()

    def clear(self) -> None:
        self._handlers.clear()


def stand_ins(program: Program) -> Iterator[StandIn]:
    yield os, "chdir", _chdir(program)
    yield os, "get_terminal_size", lambda descriptor=1: os.terminal_size((80, 24))
    if hasattr(os, "getlogin"):
        yield os, "getlogin", lambda: "player"
    # Programs clear the screen with these, so each succeeds without doing anything.
    yield os, "system", lambda command: 0
    yield os, "popen", lambda *command, **options: io.StringIO()


def other_programs(subprocess: ModuleType) -> Iterator[StandIn]:
    def run(*command: Any, **options: Any) -> object:
        is_text = any(map(options.get, ("text", "encoding", "universal_newlines")))
        nothing = "" if is_text else b""  # platform.system() reads this on Windows
        return subprocess.CompletedProcess(command, 0, nothing, nothing)

    yield subprocess, "call", lambda *command, **options: 0
    yield subprocess, "run", run


def without_terminal_codes(text: str) -> str:
    """Those for colours, for clearing the screen, and for the bell."""
    return _TERMINAL_CODE.sub("", text).replace("\a", "")


def exit_message(error: BaseException | None) -> str:
    """What Python prints for `sys.exit("Goodbye")`."""
    is_said = isinstance(error, SystemExit) and isinstance(error.code, str)
    return f"{error}\n" if is_said else ""


def _chdir(program: Program) -> Callable[[Any], None]:
    """A program that goes to its folder on its author's computer is where it wants to be."""
    real = os.chdir

    def chdir(path: Any) -> None:
        if not is_caller(program):
            real(path)
        elif program.folder:
            with suppress(OSError):
                if Path(path).resolve().is_relative_to(Path(program.folder).resolve()):
                    real(path)

    return chdir


def is_caller(program: Program) -> bool:
    """Whether it was the program, or a file of its own, that called the stand-in."""
    file = sys._getframe(2).f_code.co_filename
    return file == program.name or file.startswith(program.folder or "\0")
