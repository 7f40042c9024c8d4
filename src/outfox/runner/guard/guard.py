"""Runs a learner's program in this process, under the limits that can be counted.

It needs no threads or processes, so it also works in a browser. Whatever cannot be counted
(`sum(range(10**14))`) is left to whoever can end the process: see `process`.
"""

import builtins
import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from outfox import limits
from outfox.errors import MisuseError
from outfox.runner.guard import counters, halts, own_modules, surroundings
from outfox.runner.guard.console import Console
from outfox.runner.guard.shadowed_modules import check_nothing_hidden
from outfox.runner.program import Program

MODULE_NAME = "learners_program"
_RECURSION_LIMIT = 1_500  # room for a call on each tile of the longest corridor
_RESERVE_BYTES = 16 * limits.MB  # to explain with, once a program has taken all the rest
_STREAMS = ("stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__")
_OVER = halts.Halt()
_NEVER_MEANT = NameError | TypeError | AttributeError  # other errors are caught on purpose


def _no_keyboard() -> str:
    raise MisuseError(
        "input() waits for someone to type, but nobody can type while outfox runs this program. "
        "Take it out: the program has to work things out for itself."
    )


class Guard:
    """Inside `with Guard(program) as guard:`, call `guard.attempt(...)` once for each run.

    `on_output` hears what the program prints, `on_input` answers `input()` with a line, and
    `on_halt` hears that the run is over, even if the program catches that and goes on.
    """

    def __init__(self, program: Program, turns: int = halts.MOST_TURNS) -> None:
        self.program = program
        self.turns = turns
        self.on_output: Callable[[str], None] = lambda text: None
        self.on_input: Callable[[], str] = _no_keyboard
        self.on_halt: Callable[[], None] = lambda: None
        self.hidden_error: BaseException | None = None  # this run's first that `except:` hid
        self._code = _compiled(program)
        self._console = Console(self._write, lambda: self.on_input())
        self._turns_left = self._output_left = self._known_modules = 0
        self._halt: halts.Halt | None = None
        self._reserve = bytes(_RESERVE_BYTES)
        self._patches = ExitStack()
        self._import_path = [*sys.path, *filter(None, [program.folder])]
        self._other_modules = set(sys.modules)  # those that are not the learner's
        self._star_imports: dict[str, dict[str, object]] = {}
        self._clocks = surroundings.Clocks(program, lambda: self.turns_used)
        self._first_variables = {
            counters.COUNTER: self._count_turn,
            counters.IMPORT_STAR: self._import_star,
            counters.CAUGHT: self._note_caught,
            counters.CALENDAR: self._clocks.calendar,
            counters.ROOM_FOR: counters.room_for,
            "__file__": str(Path(program.folder or ".", Path(program.name).name).absolute()),
            "__builtins__": vars(builtins),
            **(self._names_from(program.imported) if program.imported else {}),
        }

    def __enter__(self) -> "Guard":
        for owner, name, stand_in in [
            *((sys, stream, self._console) for stream in _STREAMS),
            (sys, "path", list(self._import_path)),
            (sys, "path_importer_cache", dict(sys.path_importer_cache)),
            (sys, "argv", [self.program.name]),
            (sys, "dont_write_bytecode", True),
            (os, "_exit", lambda status=0: self.halt(halts.Exited())),
            *self._clocks.stand_ins(),
            *surroundings.stand_ins(self.program),
        ]:
            self.patch(owner, name, stand_in)
        sys.modules.setdefault(MODULE_NAME, ModuleType(MODULE_NAME))  # dataclasses look it up
        self._patches.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        self._patches.callback(self._forget_own_modules)
        sys.setrecursionlimit(_RECURSION_LIMIT)
        return self

    def __exit__(self, *error: object) -> None:
        self._patches.close()

    def patch(self, owner: object, name: str, stand_in: object) -> None:
        """Replace an attribute until the `with` ends."""
        self._patches.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, stand_in)

    def attempt(self, action: Callable[..., object], *arguments: object) -> BaseException | None:
        """Call `action` with full allowances. Returns the first halt, else what it raised."""
        self.refill()
        self._halt = self.hidden_error = None
        sys.stdin = sys.stdout = self._console
        if not self._reserve:
            gc.collect()  # the last run's variables may still be holding the memory
            with suppress(MemoryError):
                self._reserve = bytes(_RESERVE_BYTES)
        try:
            action(*arguments)
        except BaseException as error:
            if isinstance(error, MemoryError):
                self._reserve = b""
            return self._halt or error
        return self._halt

    def refill(self) -> None:
        """Give the running program its full allowances again."""
        self._turns_left, self._output_left = self.turns, limits.PROGRAM_OUTPUT_BYTES

    def fresh_variables(self, name: str = MODULE_NAME) -> dict[str, Any]:
        """Run the file from its top, as the module `name`. Call this inside `attempt`."""
        if isinstance(self._code, BaseException):
            raise self._code.with_traceback(None)
        if self._known_modules != len(sys.modules):
            self._forget_own_modules()
        sys.path[:] = self._import_path  # a file may add to it every time that it starts
        variables = {**self._first_variables, "__name__": name}
        try:
            exec(self._code, variables)
        finally:
            if isinstance(sys.stdout, io.TextIOWrapper):  # the program's own, round ours
                sys.stdout.reconfigure(write_through=True)
        return variables

    def halt(self, reason: halts.Halt) -> NoReturn:
        """Stop this run for good, whatever the program catches. The first reason stands."""
        if self._halt is None:
            self._halt = reason
            reason.line = self.program.running_line()
            if isinstance(reason, halts.TooManyTurns):
                self._reserve = b""  # the loop may have swallowed one MemoryError after another
                reason.line = counters.endless_loop(self.program) or reason.line
            self.on_halt()
        self._turns_left = 0
        raise halts.Halt

    def shut(self) -> None:
        """The run has reached its proper end, so whatever the program tries next is stopped."""
        self._halt = self._halt or _OVER
        self._turns_left = 0

    @property
    def turns_used(self) -> int:
        """By the latest attempt. Read it before any halt, which uses up the rest."""
        return self.turns - self._turns_left

    @property
    def halted(self) -> bool:
        return self._halt is not None

    def _import_star(self, module_name: str) -> None:
        sys._getframe(1).f_globals.update(self._names_from(module_name))

    def _names_from(self, module_name: str) -> dict[str, object]:
        """`from module import *`, remembered: it takes Python as long as a whole run."""
        if module_name not in self._star_imports:
            module = import_module(module_name)
            self._star_imports[module_name] = {n: getattr(module, n) for n in module.__all__}
        return self._star_imports[module_name]

    def _count_turn(self) -> bool:
        self._turns_left -= 1
        if self._turns_left < 0:
            self.halt(self._halt or halts.TooManyTurns(self.turns))
        return True

    def _note_caught(self) -> None:
        if self.hidden_error is None and isinstance(error := sys.exc_info()[1], _NEVER_MEANT):
            self.hidden_error = error

    def _write(self, text: str) -> None:
        self._output_left -= len(text) if text.isascii() else len(text.encode(errors="replace"))
        if self._halt or self._output_left < 0:
            self.halt(self._halt or halts.TooMuchOutput())
        self.on_output(text)

    def _forget_own_modules(self) -> None:
        """The learner's other files must start from fresh variables too."""
        if self.program.folder:
            new = sys.modules.keys() - self._other_modules
            for name in own_modules.among(new, self.program.folder):
                del sys.modules[name]
        self._other_modules = set(sys.modules)
        self._known_modules = len(sys.modules)


def _compiled(program: Program) -> CodeType | BaseException:
    try:
        code = counters.compile_counted(program)
        check_nothing_hidden(program)
    except counters.COMPILE_ERRORS as error:
        return error
    return code
