"""Runs a learner's program in this process, under the limits that can be counted.

It needs no threads or processes, so it also works in a browser. Whatever cannot be counted
(`sum(range(10**14))`) is left to whoever can end the process: see `process`.
"""

import builtins
import gc
import io
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from outfox import limits
from outfox.errors import MisuseError
from outfox.runner.guard import counters, faults, halts, own_modules, surroundings
from outfox.runner.guard.console import Console
from outfox.runner.guard.shadowed_modules import StandardFinder, replaced_modules
from outfox.runner.guard.surroundings import StandIn
from outfox.runner.guard.threads import Threads
from outfox.runner.program import Program

MODULE_NAME = "__main__"
_RECURSION_LIMIT = 1_500  # room for a call on each tile of the longest corridor
_RESERVE_BYTES = 16 * limits.MB  # to explain with, once a program has taken all the rest
_TICKETS = b"\n" * 2**16  # one for each turn that is counted with no call of ours
_OVER = halts.Halt()
_NEVER_MEANT = NameError | TypeError | AttributeError  # other errors are caught on purpose


def _no_keyboard() -> str:
    raise MisuseError(
        "input() waits for someone to type, but nobody can type while outfox runs this program. "
        "Take it out: the program has to work things out for itself."
    )


def _reserved() -> object:
    """A buffer is left untouched, whereas WebAssembly would take 10 ms to fill `bytes` with 0."""
    return io.BufferedReader(io.BytesIO(), _RESERVE_BYTES)


class Guard:
    """Inside `with Guard(program) as guard:`, call `guard.attempt(...)` once for each run.

    `on_output` hears what the program prints, `on_input` answers `input()` with a line, and
    `on_halt` hears that the run is over, even if the program catches that and goes on.
    An error in the first two is ours: it ends the run, and `attempt` raises it.
    """

    def __init__(self, program: Program, turns: int = halts.MOST_TURNS) -> None:
        self.program = program
        self.turns = turns
        self.on_output: Callable[[str], None] = lambda text: None
        self.on_input: Callable[[], str] = _no_keyboard
        self.on_halt: Callable[[], None] = lambda: None
        self.hidden_error: BaseException | None = None  # this run's first that `except:` hid
        self._code, self._replaced = _compiled(program)
        self._console = Console(self._write, self._read_line)
        self._fault: BaseException | None = None
        self._tickets = io.BytesIO(_TICKETS)
        self._turns_at_halt = self._alarm_at = 0
        self._turns_left = self._output_left = self._known_modules = 0
        self._halt: halts.Halt | None = None
        self._on_alarm: Callable[[], None] = lambda: None
        self._reserve: object = _reserved()
        self._patches, self._after_attempt = ExitStack(), ExitStack()
        self._import_path = [*filter(None, [program.folder]), *sys.path]
        self._other_modules = set(sys.modules)  # those that are not the learner's
        self._star_imports: dict[str, dict[str, object]] = {}
        self._threads = Threads(partial(surroundings.is_caller, program))
        self._clocks = surroundings.Clocks(program, lambda: self.turns_used, self._threads)
        self._exit_handlers = surroundings.ExitHandlers(program)
        # These modules are slow to load, so each gets its stand-ins once it is imported.
        self._late_stand_ins: dict[str, Callable[[ModuleType], Iterable[StandIn]]] = {
            "getpass": lambda module: [(module, "getpass", self._console.getpass)],
            "subprocess": surroundings.other_programs,
            "threading": self._threads.stand_ins,
            "tkinter": lambda module: [(module.Tk, "__init__", self._refuse_window)],
            "pygame.display": lambda module: [(module, "set_mode", self._refuse_window)],
        }
        self._real_import = builtins.__import__
        self._first_variables = {
            counters.QUICK_COUNTER: self._tickets.readline,
            counters.COUNTER: self._count_turn,
            counters.IMPORT_STAR: self._import_star,
            counters.CAUGHT: self._note_caught,
            counters.CALENDAR: self._clocks.calendar,
            counters.ROOM_FOR: counters.room_for,
            "__file__": str(Path(program.folder or ".", Path(program.name).name).absolute()),
            "__builtins__": builtins,
            "__outfox__": True,  # tells the robot's run() that it need not start outfox
            **(self._names_from(program.imported) if program.imported else {}),
        }

    def __enter__(self) -> "Guard":
        self._real_import = builtins.__import__
        for owner, name, stand_in in [
            *self._console.stand_ins(),
            (builtins, "__import__", self._import),
            (sys, "meta_path", [StandardFinder(sys.path, self._replaced), *sys.meta_path]),
            (sys, "path", list(self._import_path)),
            (sys, "path_importer_cache", dict(sys.path_importer_cache)),
            (sys, "argv", [self.program.name]),
            (sys, "dont_write_bytecode", True),
            (os, "_exit", lambda status=0: self.halt(halts.Exited())),
            *self._clocks.stand_ins(),
            *self._exit_handlers.stand_ins(),
            *surroundings.stand_ins(self.program),
        ]:
            self.patch(owner, name, stand_in)
        for name in self._late_stand_ins.keys() & sys.modules.keys() - self._replaced:
            self._patch_module(name)
        for name in MODULE_NAME, *self._replaced:
            self._patches.callback(_put_back, name, sys.modules.get(name))
        self._patches.callback(self._threads.abandon)
        self._patches.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        self._patches.callback(self._forget_own_modules)
        sys.setrecursionlimit(_RECURSION_LIMIT)
        return self

    def __exit__(self, *error: object) -> None:
        self._patches.close()
        self._reserve = None  # hundreds of used guards may be waiting for the collector

    def load(self, parts: list[CodeType] | BaseException) -> None:
        """Run this counted code of the same file from now on, which is quicker than a new guard."""
        self._code = parts

    def call_at_each_turn(self, action: Callable[[], None]) -> None:
        """From the next start on."""

        def count_turn() -> bytes:
            action()
            return self._tickets.readline()

        self._first_variables[counters.QUICK_COUNTER] = count_turn

    def patch(self, owner: object, name: str, stand_in: object) -> None:
        """Replace an attribute until the `with` ends."""
        self._patches.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, stand_in)

    def attempt(self, action: Callable[..., object], *arguments: object) -> BaseException | None:
        """Call `action` with full allowances. Returns the first halt, else what it raised."""
        self.refill()
        self._halt = self._fault = self.hidden_error = None
        self._console.reset()
        if not self._reserve:
            gc.collect()  # the last run's variables may still be holding the memory
            with suppress(MemoryError):
                self._reserve = _reserved()
        try:
            action(*arguments)
            self._console.unbuffer()
        except BaseException as error:
            if isinstance(error, MemoryError):
                self._reserve = None
            if faults.is_ours(error):
                raise
            return self._outcome(error)
        finally:
            self._after_attempt.close()
        return self._outcome(None)

    def refill(self) -> None:
        """Give the running program its full allowances again."""
        self._turns_left, self._output_left = self.turns, limits.PROGRAM_OUTPUT_BYTES

    def fresh_variables(self, whole: bool = False) -> dict[str, Any]:
        """Run the file from its top, as `__main__`. Call this inside `attempt`.

        Unless it is run `whole`, its `if __name__ == "__main__":` block is skipped, and it is left
        as it stands after its last line, so that its functions can be called.
        """
        if isinstance(self._code, BaseException):
            raise self._code.with_traceback(None)
        if self._known_modules != len(sys.modules):
            self._forget_own_modules()
        sys.path[:] = self._import_path  # a file may add to it every time that it starts
        for name in self._replaced:
            sys.modules.pop(name, None)
        self._threads.abandon()
        self._exit_handlers.clear()
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        variables = vars(module)
        variables.update(self._first_variables)
        variables[counters.RUNS_MAIN_BLOCK] = whole
        try:
            for part in self._code:
                exec(part, variables)
        except SystemExit:
            if whole:
                self._finish()
            raise
        finally:
            self._console.unbuffer()
        if whole:
            self._finish()
        return variables

    def halt(self, reason: halts.Halt) -> NoReturn:
        """Stop this run for good, whatever the program catches. The first reason stands."""
        if self._halt is None:
            self._halt, self._turns_at_halt = reason, self.turns_used
            reason.line = self.program.running_line()
            if isinstance(reason, halts.TooManyTurns):
                self._reserve = None  # the loop may have swallowed one MemoryError after another
                reason.line = counters.endless_loop(self.program) or reason.line
            self.on_halt()
        elif self.program.folder:
            self._halt_other_files(self.program.folder)
        self._turns_left = 0
        raise halts.Halt

    def shut(self) -> None:
        """The run has reached its proper end, so whatever the program tries next is stopped."""
        if self._halt is None:
            self._halt, self._turns_at_halt = _OVER, self.turns_used
        self._turns_left = 0

    @property
    def turns_used(self) -> int:
        """By the latest attempt. Read it before any halt, which uses up the rest."""
        return self.turns - self._turns_left

    @property
    def turns_before_halt(self) -> int:
        """Like `turns_used`, but it can be read once the attempt is over."""
        return self._turns_at_halt if self._halt else self.turns_used

    def set_alarm(self, turns: int, action: Callable[[], None]) -> None:
        """Call `action` once, when so many turns have been used. Until then it costs no time."""
        self._alarm_at, self._on_alarm = self.turns - turns, action
        self._turns_left += 0  # takes back the tickets for later turns

    def clear_alarm(self) -> None:
        self._alarm_at = 0

    @property
    def halted(self) -> bool:
        return self._halt is not None

    def _halt_other_files(self, folder: str) -> None:
        """Their loops have no counters, so an `except:` in one would catch a halt for ever."""

        def halt_at_a_line(frame: object, event: str, argument: object) -> Any:
            if event == "line":
                raise halts.Halt
            return halt_at_a_line

        for frame in own_modules.frames(folder):
            self._after_attempt.callback(sys.settrace, sys.gettrace())
            sys.settrace(lambda *event: None)
            frame.f_trace = halt_at_a_line

    def _outcome(self, error: BaseException | None) -> BaseException | None:
        if self._fault:
            raise self._fault
        return self._halt or error

    def _finish(self) -> None:
        """What Python does after a program's last line."""
        self._threads.finish()
        self._exit_handlers.run()

    def _import(self, name: str, *arguments: Any, **options: Any) -> ModuleType:
        module = self._real_import(name, *arguments, **options)
        if name in self._late_stand_ins and name not in self._replaced:
            self._patch_module(name)
        return module

    def _patch_module(self, name: str) -> None:
        for stand_in in self._late_stand_ins.pop(name)(sys.modules[name]):
            self.patch(*stand_in)

    def _refuse_window(self, *arguments: object, **options: object) -> NoReturn:
        self.halt(halts.NeedsWindow())

    def _import_star(self, module_name: str) -> None:
        sys._getframe(1).f_globals.update(self._names_from(module_name))

    def _names_from(self, module_name: str) -> dict[str, object]:
        """`from module import *`, remembered: it takes Python as long as a whole run."""
        if module_name not in self._star_imports:
            module = import_module(module_name)
            self._star_imports[module_name] = {n: getattr(module, n) for n in module.__all__}
        return self._star_imports[module_name]

    @property
    def _turns_left(self) -> int:
        """A turn reads a line of `_tickets`, in a fraction of the time that a call takes."""
        return self._left_at_first_ticket - self._tickets.tell()

    @_turns_left.setter
    def _turns_left(self, turns: int) -> None:
        wanted = turns - self._alarm_at
        skipped = len(_TICKETS) - wanted if wanted < len(_TICKETS) else 0
        self._left_at_first_ticket = turns + self._tickets.seek(skipped)

    def _count_turn(self) -> bool:
        """Once the tickets have run out."""
        self._turns_left = left = self._turns_left - 1
        if left < self._alarm_at:
            if left < 0:
                self.halt(self._halt or halts.TooManyTurns(self.turns))
            try:
                self._on_alarm()
            except RecursionError:  # the program has left no room, so it waits for a later turn
                return True
            self._alarm_at = 0
        return True

    def _note_caught(self) -> None:
        error = sys.exc_info()[1]
        if faults.is_ours(error):
            self._fail(error)
        if self.hidden_error is None and isinstance(error, _NEVER_MEANT):
            self.hidden_error = error

    def _fail(self, fault: BaseException | None) -> NoReturn:
        """Our own error would otherwise rise through the learner's code, and pass for theirs."""
        self._fault = self._fault or fault
        self.halt(halts.Halt())

    def _read_line(self) -> str:
        try:
            return self.on_input()
        except faults.NEVER_OURS:
            raise
        except Exception as fault:
            self._fail(fault)

    def _write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._output_left -= len(text) if text.isascii() else len(text.encode(errors="replace"))
        if self._halt or self._output_left < 0:
            self.halt(self._halt or halts.TooMuchOutput())
        try:
            self.on_output(text)
        except faults.NEVER_OURS:
            raise
        except Exception as fault:
            self._fail(fault)
        return len(text)

    def _forget_own_modules(self) -> None:
        """The learner's other files must start from fresh variables too."""
        if self.program.folder:
            new = sys.modules.keys() - self._other_modules - {MODULE_NAME}
            for name in own_modules.among(new, self.program.folder):
                del sys.modules[name]
        self._other_modules = set(sys.modules)
        self._known_modules = len(sys.modules)


def _compiled(program: Program) -> tuple[list[CodeType] | BaseException, set[str]]:
    """The program's code or its error, and the modules of Python's that it has its own of."""
    try:
        return [counters.compile_counted(program)], replaced_modules(program)
    except counters.COMPILE_ERRORS as error:
        return error, set()


def _put_back(name: str, module: ModuleType | None) -> None:
    sys.modules.pop(name, None)
    if module:
        sys.modules[name] = module
