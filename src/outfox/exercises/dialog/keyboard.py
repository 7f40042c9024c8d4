"""Starts a program, and types into it until there is nothing more to type."""

from collections.abc import Callable
from dataclasses import dataclass, field

from outfox.exercises.dialog import questions, transcripts
from outfox.exercises.dialog.questions import Question
from outfox.exercises.student_code import OutOfInput, StudentCode
from outfox.runner.connection import Link
from outfox.runner.guard import halts, surroundings


@dataclass
class Dialog:
    """One run. Line n was typed at question n, after screen n, and screen n + 1 came of it."""

    screens: list[str] = field(default_factory=lambda: [""])
    typed: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    moves: list[int] = field(default_factory=list)  # which of the lines were moves
    error: BaseException | None = None  # an exit is none
    hidden_error: BaseException | None = None
    is_over: bool = False  # the program has ended, or asks what it asks only after a game
    is_stuck: bool = False  # no answer gets past its last question

    @property
    def waiting(self) -> Question | None:
        """The question that has not been answered, unless the program has ended."""
        return self.questions[-1] if len(self.questions) > len(self.typed) else None

    @property
    def ran_away(self) -> bool:
        return isinstance(self.error, halts.Endless | halts.TooMuchOutput | MemoryError)

    @property
    def turns(self) -> list[str]:
        """What was printed before the first move, and after each, with no typed lines."""
        return transcripts.turns(self.screens, self.moves)

    def after(self, line: int) -> str:
        """All that has been printed since this line was typed."""
        return "\n".join(self.screens[line + 1 :])


Typist = Callable[[Dialog], str | None]  # None ends the run


class Keyboard:
    def __init__(
        self, student: StudentCode, link: Link, start: Callable[[], object], kept: int = 3_000
    ) -> None:
        """`start` runs the program from its top. Of a screen, `kept` characters at each end."""
        self._student = student
        self._link = link
        self._start = start
        self._kept = kept

    def run(self, typist: Typist) -> Dialog:
        student, dialog = self._student, Dialog()

        def on_input() -> str:
            self._hear(dialog)
            self._link.restart_watchdog()
            asked = questions.waiting(student.program, dialog.screens[-1], student.is_pausing)
            dialog.questions.append(asked)
            if (typed := typist(dialog)) is None:
                student.stop()
            dialog.typed.append(typed)
            dialog.screens.append("")
            return typed

        error = student.attempt(self._start, on_input)
        student.output.append(surroundings.exit_message(error))
        self._hear(dialog)
        dialog.is_over = not isinstance(error, OutOfInput)
        if dialog.is_over:
            del dialog.questions[len(dialog.typed) :]  # it may have run out of memory in one
        if not isinstance(error, OutOfInput | SystemExit | halts.Exited):
            dialog.error = error
        return dialog

    def _hear(self, dialog: Dialog) -> None:
        *earlier, last = self._student.output or [""]
        printed = "".join(earlier)
        runs_on = printed[-1:].strip() and last[:2].isalpha() and "\n" not in last
        printed += " " + last if runs_on else last  # as a prompt does after print(..., end="")
        self._student.output.clear()
        if len(printed) > 2 * self._kept:
            printed = f"{printed[: self._kept]}\n{printed[-self._kept :]}"
        dialog.screens[-1] += surroundings.without_terminal_codes(printed).replace("\r", "")
        dialog.hidden_error = self._student.guard.hidden_error
