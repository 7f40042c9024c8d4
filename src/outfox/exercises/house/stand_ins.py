"""Inside the probe: lends a game right functions for its wrong ones, and notes what it calls.

A file may start its game on its last line, or keep its functions in a table. So each is wrapped as
soon as the line that defines it has run.
"""

import ast
import math
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, wraps
from types import FrameType
from typing import Any

from outfox.exercises.house.cases import GIVEN, PART_ONE, PART_TWO, WAY_OF_CHECK, Case, Rows, effect
from outfox.exercises.student_code import StudentCode
from outfox.house import plan
from outfox.runner.guard import counters
from outfox.runner.program import Program

Function = Callable[..., Any]

_NAMES = (*GIVEN, *PART_ONE, *PART_TWO)
_DEFINE_UNSEEN = ("exec", "globals", "vars", "setattr", "__import__", "importlib")
_ASKED_ABOUT = {"get_key": plan.KEYS, "is_door": plan.DOORS, "can_unlock": plan.DOORS}


class StandIns:
    """`looks_ahead` is None if the four checks do not show which cell they are asked about."""

    def __init__(
        self,
        student: StudentCode,
        wrong: Collection[str] = (),
        looks_ahead: bool | None = None,
        with_doors: bool = False,
    ) -> None:
        self.wrong = set(wrong)
        self.called: set[str] = set()
        self.silenced = False  # whether a function that prints has been overruled
        self.rows: Rows = ()  # what is in the house file
        self._student = student
        self._looks_ahead = looks_ahead
        self._with_doors = with_doors
        self._player: object = None
        self._earlier_trace = sys.gettrace()

    @contextmanager
    def watching(self) -> Iterator[None]:
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            self.stop_watching()

    def stop_watching(self) -> None:
        """Once the game has begun, its functions have all been defined."""
        sys.settrace(self._earlier_trace)

    def wrap_all(self, variables: dict[str, Any]) -> None:
        for name in _NAMES:
            own = variables.get(name)
            if callable(own) and getattr(own, "stands_in_for", None) != name:
                variables[name] = self.wrapped(name, own)

    def wrapped(self, name: str, own: Function) -> Function:
        @wraps(own)
        def stand_in(*arguments: Any, **named: Any) -> Any:
            self.called.add(name)
            if name == "print_house":
                self._player = arguments[1:]
            if name in self.wrong and not named:
                # A function that takes other arguments than the handout's is left to itself.
                with suppress(LookupError, TypeError, ValueError):
                    return self._right(name, own, arguments)
            try:
                return own(*arguments, **named)
            except TypeError:
                if self._is_needless(name):
                    return False
                raise

        vars(stand_in)["stands_in_for"] = name
        return stand_in

    def _is_needless(self, name: str) -> bool:
        """A bad call of a part 2 function is paid for in the houses that have keys or doors."""
        cells = _ASKED_ABOUT.get(name, "")
        return self._with_doors and bool(cells) and set(cells).isdisjoint("".join(self.rows))

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code, program = frame.f_code, self._student.program
        if code.co_name != "<module>":
            return None
        if code.co_filename == program.name:
            for name in self.wrong:
                frame.f_globals.setdefault(name, _nothing)
        elif not (program.folder and code.co_filename.startswith(program.folder)):
            return None
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.wrap_all(frame.f_globals)
        program = self._student.program
        is_past = (frame.f_lineno or 0) > _last_definition(program)
        if is_past and frame.f_code.co_filename == program.name:
            self.stop_watching()  # it slows every call down
        return self._on_line

    def _right(self, name: str, own: Function, arguments: tuple[Any, ...]) -> Any:
        if name == "build_house":
            return [list(f"{row}\n") for row in self.rows]
        house, *rings, row, col = arguments
        rows = tuple("".join(line).rstrip("\n") for line in house)
        if name == "print_house":
            house[row][col]  # a place off the map is the game's error
            return print("\n".join(plan.put(rows, (row, col), plan.PLAYER)))
        if len(rings) != (name in ("get_key", "can_unlock")):
            raise TypeError
        case = Case(rows, (row, col), tuple(map(bool, rings[0])) if rings else None)
        looks_ahead = self._player == case.place if self._looks_ahead is None else self._looks_ahead
        due = effect(name, case, looks_ahead and name in WAY_OF_CHECK)
        self._let_speak(own, [[list(line) for line in house], *map(list, rings), row, col], due[0])
        if due.rows != rows:
            house[row][col] = plan.FLOOR
        if due.unlocked != case.unlocked:
            rings[0][int(case.cell)] = True
        return due.answer

    def _let_speak(self, own: Function, copies: list[Any], answer: bool) -> None:
        """The student's function may print or keep a score, which stands if its answer is right."""
        output = self._student.output
        heard = len(output)
        with suppress(Exception):
            if bool(own(*copies)) == answer:
                return
        del output[heard:]
        code = getattr(own, "__code__", None)
        self.silenced |= code is not None and "print" in code.co_names


@lru_cache(maxsize=1)
def _last_definition(program: Program) -> float:
    """The line after which the file defines none of the functions, if its text shows one."""
    body = counters.tree_or_empty(program).body
    ends: dict[ast.AST, float] = {each: each.end_lineno or math.inf for each in body}
    defining = filter(_may_define, program.nodes if body else ())
    return max((ends.get(node, math.inf) for node in defining), default=0)


def _may_define(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(name=name) | ast.Name(name, ast.Store()):
            return name in _NAMES
        case ast.Name(name):
            return name in _DEFINE_UNSEEN
    return isinstance(node, ast.Import | ast.ImportFrom)


def _nothing(*arguments: object) -> None:
    """Stands for a function that has not been written, or is beyond being called."""
