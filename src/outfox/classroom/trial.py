"""Tries out a student's functions in a child process: the side that runs with their code."""

import ast
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from traceback import walk_tb
from typing import Any, NoReturn

from outfox.runner import counters, halts
from outfox.runner.child import Link
from outfox.runner.guard import MODULE_NAME, Guard
from outfox.runner.luck import Luck
from outfox.runner.mistakes import Vocabulary, closest
from outfox.runner.program import Program

_MOST_NOTES = 5
_OUR_ANSWER = "This imports outfox's own answer, which earns nothing. Write the function yourself."


class Enough(halts.Halt):
    """We have seen all that we came for, and the program is waiting for more input."""

    def __init__(self) -> None:
        super().__init__("The program waits here for someone to type.")


class Trial:
    """A guarded program, with the `variables` of its latest start. `forbidden` holds our answer."""

    def __init__(self, program: Program, link: Link, functions: tuple[str, ...], forbidden: str):
        self.program = program
        self.guard = Guard(program)
        self.variables: dict[str, Any] = {}
        self.output: list[str] = []
        self.guard.on_output = self.output.append
        self._link = link
        self._vocabulary = Vocabulary(functions)
        self._forbidden = forbidden
        self._cut_short: str | None = None
        self._stopped_in_main = False
        self._tree = ast.Module([], [])
        with suppress(*counters.COMPILE_ERRORS):  # the guard reports these
            self._tree = counters.parse(program)
        self._luck = Luck(self._tree)
        sys.modules[forbidden] = None  # type: ignore[assignment]
        os.system = lambda command: 0  # games clear the screen with it, at every turn

    def load(self, answer: Callable[[], str]) -> str | None:
        """Run the file for its functions. Returns the reason if it cannot be run at all.

        A game that the file starts, and that then goes wrong, does not spoil its functions.
        """
        asked = []

        def on_input() -> str:
            asked.append(True)
            return answer()

        error = self.attempt(self.start, on_input)
        if error is None:
            return None
        self._cut_short = self.explained(error)
        if asked or isinstance(error, OSError | SystemExit) or self._stopped_in_main:
            return None
        return self._cut_short

    def start(self, name: str = MODULE_NAME) -> None:
        self._luck.seed(0)
        try:
            self.variables = self.guard.fresh_variables(name)
        except BaseException as error:
            frames = [frame for frame, _ in walk_tb(error.__traceback__)]
            own = [frame for frame in frames if frame.f_code.co_filename == self.program.name]
            self.variables = own[0].f_globals if own else {}
            self._stopped_in_main = any(frame.f_code.co_name == "main" for frame in own)
            raise

    def attempt(
        self, action: Callable[[], object], on_input: Callable[[], str] | None = None
    ) -> BaseException | None:
        self.output.clear()
        self.guard.on_input = on_input or self.stop
        self._link.restart_watchdog()
        return self.guard.attempt(action)

    def stop(self) -> NoReturn:
        self.guard.halt(Enough())

    def missing(self, name: str) -> str | None:
        """Why this function cannot be called, if it cannot."""
        if callable(self.variables.get(name)):
            return None
        written = {n.name: n for n in ast.walk(self._tree) if isinstance(n, counters.Function)}
        if name in self.variables:
            return f"A variable has taken the name {name}, so the function is lost. Rename it."
        if name in written and written[name] not in self._tree.body:
            advice = f"outfox cannot reach {name} here. Move its def to the very start of the line."
            return self.program.quote(written[name].lineno, advice)
        if name in written and self._cut_short:
            return f"The file stops before it defines {name}.\n{self._cut_short}"
        others = [other for other in written if other not in self._vocabulary.functions]
        near = closest(name, others, {})
        hint = f"Did you mean {near} to be called that?" if near else "See the handout."
        return f"There is no function called {name}. {hint}"

    def explained(self, error: BaseException) -> str:
        from outfox.runner.explain import explain

        line, advice = explain(error, self.program, self._vocabulary)
        if isinstance(error, ImportError) and (error.name or "").startswith(self._forbidden):
            advice = _OUR_ANSWER
        return self.program.quote(line, advice)

    def send_notes(self) -> None:
        """Point out code that Python accepts, but that cannot be what its writer meant."""
        from outfox.runner.quiet_mistakes import QuietMistakes

        self._link.restart_watchdog()
        found = QuietMistakes(self._tree, self._vocabulary).affecting(self._vocabulary.functions)
        notes = [self.program.quote(*mistake) for mistake in found[:_MOST_NOTES]]
        self._link.send({"subject": "notes", "notes": notes})
