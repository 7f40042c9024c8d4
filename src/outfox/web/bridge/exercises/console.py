"""Run: a program that talks to its player.

A worker cannot wait for the keyboard unless the site is sent with special headers. So each
`input()` ends the request, and the next one runs the program again with one more line typed.
Chance and the clock are made to repeat, so that it comes back to the same place.
"""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from outfox.exercises.failure import Failure
from outfox.exercises.given_code import at_own_call
from outfox.runner.call_chain import calls_behind
from outfox.runner.guard import halts, surroundings
from outfox.runner.guard.guard import Guard
from outfox.runner.guard.randomness import Seeding
from outfox.runner.program import Program
from outfox.web.bridge import Json
from outfox.web.bridge.exercises.connection import undone_afterwards
from outfox.web.bridge.exercises.desk import exercise_named, files_of

if TYPE_CHECKING:
    from typing_extensions import Self

_TURNS = 5_000_000  # after each line that is typed: room for a host that looks ahead
_MOST_SHOWN = 20_000  # characters, after each line
_CUT = "(Only the end of what it printed is shown.)\n"

Typed = Sequence[tuple[str, float]]  # each line, and the time at which it was typed


class Waiting(halts.Halt):
    """The program asks for a line that has not been typed yet."""


def run(
    exercise: str,
    source: str,
    started: float,
    typed: Typed = (),
    own: Mapping[str, str] = {},
    report: Callable[[str], None] = lambda news: None,
) -> Json:
    """The "output" is what was printed after the last line that was typed."""
    with files_of(exercise, source, own).unpacked() as program:
        with undone_afterwards(program), Replay(program) as replay:
            error = replay.play(started, typed, report)
        output = "".join(replay.output) + surroundings.exit_message(error)
        remark = "" if error or output or typed else _why_silent(program)
        return ending(exercise, program, error) | {"output": shown(output), "remark": remark}


def _why_silent(program: Program) -> str:
    outline = program.outline
    headers = {function.header for function in outline.functions}
    used = {name for each in outline.statements if each not in headers for name in each.names}
    if not (idle := [name for name in outline.written(".*") if name not in used]):
        return ""
    return (
        f"It printed nothing. A def only names some lines, and no line calls {idle[-1]}. To try "
        "it, call it on a new line at the very bottom, with no spaces in front."
    )


def ending(exercise: str, program: Program, error: BaseException | None) -> Json:
    """Ask while the program's folder is still there, so that a mistyped name can be matched."""
    has_failed = not isinstance(error, Waiting | SystemExit | halts.Exited)
    failure = _explained(error, exercise, program) if error and has_failed else None
    return {"waiting": isinstance(error, Waiting), "failure": failure}


class Replay(Guard):
    def __init__(self, program: Program) -> None:
        super().__init__(program, _TURNS)
        self.output: list[str] = []
        self.on_output = self.output.append
        self._now = 0.0
        self._first_reading: float | None = None

    def __enter__(self) -> "Self":
        super().__enter__()
        self._patches.callback(os.chdir, os.getcwd())  # noqa: PTH109
        os.chdir(self.program.folder or ".")
        return self

    def play(
        self, started: float, typed: Typed, report: Callable[[str], None]
    ) -> BaseException | None:
        lines = iter(typed)

        def next_line() -> str:
            line, moment = next(lines, (None, 0))
            if line is None or self.halted:
                self.halt(Waiting())
            report("")
            self.refill()
            self._begin_turn(line)
            self._now, self._first_reading = max(moment, self._now), None
            return line

        self.on_input, self._now = next_line, started
        self._patches.enter_context(Seeding()).seed(started)
        self._repeat_clock()
        return self.attempt(self._run_noting_a_flood)

    def _run_noting_a_flood(self) -> None:
        """The reason for a halt is never raised itself, so it does not know its calls."""
        try:
            self._run()
        except halts.Halt as raised:
            if isinstance(self._halt, halts.TooMuchOutput):
                self._halt.__cause__ = raised
            raise

    def _run(self) -> None:
        self.fresh_variables(whole=True)

    def _begin_turn(self, line: str) -> None:
        self.output.clear()

    def _repeat_clock(self) -> None:
        """After each line, the clock first gives the time at which it was typed, and runs on."""

        def now() -> float:
            reading = time.perf_counter()
            self._first_reading = self._first_reading or reading
            return self._now + (reading - self._first_reading)

        def sleep(seconds: float) -> None:
            self._now += seconds

        self.patch(time, "time", now)
        self.patch(time, "sleep", sleep)


def shown(output: str) -> str:
    text = surroundings.without_terminal_codes(output).encode(errors="replace").decode()
    if len(text) <= _MOST_SHOWN:
        return text
    end = text[-_MOST_SHOWN:]
    return _CUT + (end.partition("\n")[2] or end)


def _explained(error: BaseException, exercise: str, program: Program) -> Json:
    from outfox.runner.explain.errors import explain
    from outfox.runner.explain.mistakes import Vocabulary

    failure = Failure.of_mistake(program, explain(error, program, Vocabulary()))
    raised = error.__cause__ if isinstance(error, halts.TooMuchOutput) else None
    failure = replace(failure, calls=calls_behind(raised or error, program))
    return at_own_call(failure, exercise_named(exercise), program).to_json()
