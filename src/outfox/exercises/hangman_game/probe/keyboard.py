"""Starts the program, and types into it until there is nothing more to type."""

from collections.abc import Callable
from dataclasses import dataclass, field

from outfox.exercises.hangman.word_file import WordFile
from outfox.exercises.hangman_game.probe import questions
from outfox.exercises.student_code import OutOfInput, StudentCode
from outfox.runner.connection import Link
from outfox.runner.guard import halts, surroundings

Typist = Callable[["Run"], str | None]  # None ends the run

_KEPT_OF_A_SCREEN = 3_000  # characters, at each end
_MOST_PAUSES = 5  # in a row


@dataclass
class Run:
    screens: list[str] = field(default_factory=lambda: [""])  # one more than was typed
    lines: list[int | None] = field(default_factory=list)  # of each input() that was reached
    is_waiting: bool = False
    error: BaseException | None = None
    hidden_error: BaseException | None = None

    @property
    def ran_away(self) -> bool:
        return isinstance(self.error, halts.Endless | halts.TooMuchOutput | MemoryError)


class Keyboard:
    def __init__(self, student: StudentCode, link: Link) -> None:
        self.student = student
        self.word_file = WordFile(student.guard)
        self.calls_main = False  # for a program that forgets to
        self._link = link
        student.seeding.keeps_own_seeds = False  # the same game must come again

    def run(self, words: str, seed: int, typist: Typist, turns: int) -> Run:
        student, run, pauses = self.student, Run(), 0
        self.word_file.text, student.seed = words, seed

        def on_input() -> str:
            nonlocal pauses
            printed = self._hear(run)
            self._link.restart_watchdog()
            reply = questions.go_on(printed, student.is_pausing)
            if reply is not None and pauses < _MOST_PAUSES:
                pauses += 1
                run.screens[-1] += f"{reply}\n"
                return reply
            run.lines.append(student.program.running_line())
            if (typed := typist(run)) is None:
                student.stop()
            pauses = 0
            run.screens.append("")
            return typed

        student.guard.turns = turns
        error = student.attempt(self._start, on_input)
        student.output.append(surroundings.exit_message(error))
        self._hear(run)
        run.hidden_error = student.guard.hidden_error
        run.is_waiting = isinstance(error, OutOfInput)
        if not isinstance(error, OutOfInput | SystemExit | halts.Exited):
            run.error = error
        return run

    def _start(self) -> None:
        self.student.start("__main__")
        if self.calls_main:
            self.student.variables["main"]()

    def _hear(self, run: Run) -> str:
        printed = _clipped("".join(self.student.output))
        printed = surroundings.without_terminal_codes(printed).replace("\r", "")
        self.student.output.clear()
        run.screens[-1] = _clipped(run.screens[-1] + printed)
        return printed


def _clipped(text: str) -> str:
    if len(text) <= 2 * _KEPT_OF_A_SCREEN + 1:
        return text
    return f"{text[:_KEPT_OF_A_SCREEN]}\n{text[-_KEPT_OF_A_SCREEN:]}"
