"""Tells a program that is wrong from one that needs what we cannot give it: a window, a library."""

import sys
from dataclasses import dataclass
from pathlib import Path
from traceback import walk_tb

from outfox.runner.connection import Link
from outfox.runner.explain.mistakes import closest
from outfox.runner.guard import halts
from outfox.runner.program import Program

_NO_WINDOW = (
    "This program opens a window, and outfox can only judge one that uses print() and input().",
    "To have it judged, make it work without the window.",
)
_NO_THREADS = (
    "This program starts a thread, which outfox cannot run here.",
    "To have it judged, call the function yourself, with no thread.",
)
_NO_TERMINAL = (
    "This program uses curses, which needs a terminal that outfox does not have.",
    "To have it judged, do without curses, and use only print() and input().",
)
_NO_MODULE = "This program needs the module {name}, which is not there when outfox checks it."
_DO_WITHOUT = "To have it judged, do without {name}."
_OR_HAND_IN = (
    "To have it judged, do without {name}. If that is a file of your own, put it beside the "
    "program, and hand it in too."
)


@dataclass(frozen=True)
class Need:
    """A job's report that a run ended for want of something, and so proves nothing."""

    line: int | None
    cause: str
    advice: str  # what would let it be judged


class NeedReporter:
    """Call it with whatever ends a run. It reports each need once."""

    def __init__(self, program: Program, link: Link) -> None:
        self._program, self._link = program, link
        self._sent: set[Need] = set()

    def __call__(self, error: BaseException | None) -> None:
        if error and (need := need_behind(error, self._program)) and need not in self._sent:
            self._sent.add(need)
            self._link.send(need)


def need_behind(error: BaseException, program: Program) -> Need | None:
    if isinstance(error, halts.NeedsWindow):
        return Need(error.line, *_NO_WINDOW)
    if type(error) is RuntimeError and "can't start new thread" in str(error):
        return Need(_own_line(error, program), *_NO_THREADS)
    if type(error).__module__ == "_curses":
        return Need(_own_line(error, program), *_NO_TERMINAL)
    if name := _missing_module(error, program):
        advice = _DO_WITHOUT if name in sys.stdlib_module_names else _OR_HAND_IN
        line = _own_line(error, program)
        return Need(line, _NO_MODULE.format(name=name), advice.format(name=name))
    return None


def _own_line(error: BaseException, program: Program) -> int | None:
    places = walk_tb(error.__traceback__)
    lines = [line for frame, line in places if frame.f_code.co_filename == program.name]
    return lines[-1] if lines else None


def _missing_module(error: BaseException, program: Program) -> str:
    """Empty for an import that would fail on its author's computer too."""
    if not isinstance(error, ImportError) or type(error) not in (ImportError, ModuleNotFoundError):
        return ""
    name = str(error.name or "").partition(".")[0]
    for frame, _ in walk_tb(error.__traceback__):
        module = str(frame.f_globals.get("__name__")).partition(".")[0]
        file = frame.f_code.co_filename
        is_own = file == program.name or file.startswith(program.folder or "\0")
        if frame.f_code.co_name == "<module>" and not is_own and module != "outfox":
            return module  # a library that is here, but cannot be loaded
    if type(error) is ImportError or (name in sys.modules and sys.modules[name] is not None):
        return ""
    return "" if _is_misspelt(name, program) else name


def _is_misspelt(name: str, program: Program) -> bool:
    from outfox.runner.explain.running.modules import HOMES, MODULES, POPULAR

    if name in sys.stdlib_module_names or name in POPULAR:
        return False
    own = [path.stem for path in Path(program.folder).glob("*.py")] if program.folder else []
    if name in (*HOMES, "robot") or name.lower() in sys.stdlib_module_names:
        return True
    return bool(closest(name, [*MODULES, *own, "outfox"], {}))
