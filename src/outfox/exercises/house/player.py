"""Inside the probe: sits at the student's game, and types the commands of one scenario."""

import builtins
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from traceback import walk_stack
from typing import Any

from outfox.exercises.house import screens
from outfox.exercises.house.controls import Controls
from outfox.exercises.house.layout import Scenario
from outfox.exercises.house.reports import Transcript
from outfox.exercises.house.stand_ins import StandIns
from outfox.exercises.student_code import OutOfInput, StudentCode
from outfox.house import plan
from outfox.runner.guard import halts, surroundings

FILE = "house.txt"

Place = tuple[int, ...]  # the line of an input(), and those of the calls that led to it

_TURNS_A_CELL = 10  # room for ten loops over every cell at every move
_MOST_QUESTIONS = 8
_KEPT_OF_A_TURN = 4_000  # besides a few pictures
_PAUSE = re.compile(
    r"(enter|return|any key)\W* to (continue|start|begin|exit|play|close|go on|proceed|carry on)"
    r"|(^|[.!?])\W*(press|hit) (enter|return|any key)\W*$"
)
_YES_OR_NO = re.compile(r"\by(es)?\W+(or )?no?\b|\byes\b|are you sure")
_OFFER = re.compile(
    r"((^|[.!] +)(do|would|will|shall|want|ready|really)\b|\b(open|unlock|pick|take|door|key)\b)"
    r"[^.!]*\?\W*$"
)
_ASKS_THE_WAY = re.compile(
    r"\b(which|where|direction|command|move|north|east|south|west|n\W+[es])\b"
)
_AGAIN = re.compile(r"\bplay\w* again|another (game|round)|\breplay|\brestart")
_ASKS_FOR_A_FILE = re.compile(r"file|\bmap\b")
_ASKS_A_NAME = re.compile(r"\byour name\b|\bname\W*$")
_MENU = re.compile(r"(?im)^\W*1\W+.*\b(play|start|new game)\b")


class HouseDriver:
    """Keeps what the game prints before the first command, and after each one."""

    def __init__(
        self,
        student: StudentCode,
        files: Sequence[str],
        scenario: Scenario,
        stand_ins: StandIns | None = None,
        controls: Controls | None = None,
        command_place: Place | None = None,
    ) -> None:
        self.command_place = command_place  # known once a prompt for a command has misled us
        self.start: plan.Position | None = None
        self.turns = [""]
        self.error: BaseException | None = None
        self._student = student
        self._scenario = scenario
        self._stand_ins = stand_ins or StandIns(student)
        self._controls = controls or {}
        self._commands: Iterator[str] = iter(())
        self._given: list[str] = []
        self._silenced: list[int] = []
        self._questions: list[str] = []  # in this turn, other than for a command
        self._file_prompt: str | None = None
        self._first_prompt: str | None = None
        self._has_prompt = False  # as opposed to a bare input()
        self._is_played_in_main = self._is_over = False
        self._hidden: BaseException | None = None
        self._hidden_in = 0  # the turn
        self._text = str(scenario.house)
        self._stand_ins.rows = tuple(self._text.split("\n"))
        for name in files:
            write_house(student, self._text, name)

    @property
    def ran_away(self) -> bool:
        return isinstance(self.error, halts.Endless | halts.TooMuchOutput | MemoryError)

    @property
    def is_waiting(self) -> bool:
        return isinstance(self.error, OutOfInput) and not self._is_over

    @property
    def last_seen(self) -> plan.Position | None:
        return screens.player_in(self.turns[-1], self._scenario.house, last=True)

    def play(self) -> None:
        student, usual = self._student, self._student.guard.turns
        moves = len(self._scenario.commands) + _MOST_QUESTIONS
        student.guard.turns = max(usual, _TURNS_A_CELL * len(self._text) * moves)
        with self._stand_ins.watching():
            error = student.attempt(lambda: student.start("__main__"), self.answer)
            has_ended = error is None or isinstance(error, SystemExit | halts.Exited)
            said = self.turns[0] + "".join(student.output)
            if has_ended and not self._questions and self.start is None:
                self.turns[0] = said
                if not student.missing("main"):  # nothing calls it
                    error = student.attempt(student.variables["main"], self.answer)
        student.guard.turns = usual
        student.output.append(surroundings.exit_message(error))
        self._hear()
        self.start = self.start or screens.player_in(self.turns[0], self._scenario.house)
        self.error = error

    def transcript(self) -> Transcript:
        error, house = self.error, self._scenario.house
        is_fine = error is None or isinstance(error, OutOfInput | SystemExit | halts.Exited)
        problem = self._student.explained(error) if error and not is_fine else None
        if self.start is None and not isinstance(error, OutOfInput):
            problem = problem or self._student.missing("main")
        return Transcript(
            rows=house.rows,
            mark=house.start,
            commands=self._given,
            typed=[self._controls.get(command, command) for command in self._given],
            screens=self.turns,
            silenced=self._silenced,
            is_waiting=self.is_waiting,
            ran_away=self.ran_away,
            error=problem,
            hidden_error=self._student.explained(self._hidden) if self._hidden else None,
            hidden_in=self._hidden_in,
        )

    def answer(self) -> str:
        text = self._hear()
        prompt = text.rstrip().rpartition("\n")[2].lower()
        if self.start is None and (start := screens.player_in(self.turns[0], self._scenario.house)):
            self.start, self._commands = start, iter(self._scenario.commands_from(start))
            self._stand_ins.stop_watching()
        if len(self._questions) < _MOST_QUESTIONS:
            reply = (
                self._before_play(text, prompt) if self.start is None else self._aside(text, prompt)
            )
            if reply is not None:
                self._questions.append(prompt)
                return reply
        elif self.start and not self._given and not self._student.is_pausing:
            self.command_place = self._place()  # no other question comes so often
        if not self._given:
            self._is_played_in_main = self._is_in_main()
            self._first_prompt, self._has_prompt = prompt, not text.endswith("\n")
            self._stand_ins.called.clear()
        if (command := next(self._commands, None)) is None:
            self._student.stop()
        self._given.append(command)
        self.turns.append("")
        self._questions.clear()
        return self._controls.get(command, command)

    def _before_play(self, text: str, prompt: str) -> str:
        """Whatever is not understood is taken to ask for the file."""
        if _PAUSE.search(prompt) and not _ASKS_FOR_A_FILE.search(prompt):
            return ""
        if _ASKS_FOR_A_FILE.search(prompt) and not _YES_OR_NO.search(prompt):
            self._file_prompt = prompt
            return FILE
        if _YES_OR_NO.search(prompt) or (_OFFER.search(prompt) and "house" not in prompt):
            return self._yes(prompt)
        if asked := re.search(r"\brow\b|\bcol", prompt):
            return str((self._scenario.start or (1, 3))[asked[0] != "row"])
        return "1" if _MENU.search(text) else FILE

    def _aside(self, text: str, prompt: str) -> str | None:
        """The reply to a question in mid-game. None if it asks for a command."""
        if self._student.is_pausing and not _AGAIN.search(prompt):
            return ""
        if prompt == self._file_prompt:
            return FILE
        if prompt == self._first_prompt or self._place() == self.command_place:
            return None
        if self._offers_another_game(prompt):
            self._is_over = True
            self._student.stop()
        if _YES_OR_NO.search(prompt):
            return self._yes(prompt)
        if _ASKS_THE_WAY.search(prompt):
            return None
        if _ASKS_A_NAME.search(prompt):
            return "Sam"
        if _OFFER.search(prompt) and self._given:
            return self._yes(prompt)
        is_bare_pause = self._has_prompt and text[-1:] in "\n"
        return "" if is_bare_pause or _PAUSE.search(prompt) else None

    def _offers_another_game(self, prompt: str) -> bool:
        if _AGAIN.search(prompt):
            return bool(self._given) or not _ASKS_THE_WAY.search(prompt)
        has_ended = self._is_played_in_main and not self._is_in_main()
        return has_ended and bool(_YES_OR_NO.search(prompt) or _OFFER.search(prompt))

    def _place(self) -> Place:
        return tuple(self._student.program.running_lines())

    def _is_in_main(self) -> bool:
        main = self._student.program.name, "main"
        return any((f.f_code.co_filename, f.f_code.co_name) == main for f, _ in walk_stack(None))

    def _yes(self, prompt: str) -> str:
        return "yes" if ("yes" in prompt) != (prompt in self._questions) else "y"

    def _hear(self) -> str:
        """Add what was printed to this turn, with the line end that typing would have echoed."""
        kept = _KEPT_OF_A_TURN + 3 * len(self._text)
        text = surroundings.without_terminal_codes("".join(self._student.output)[-4 * kept :])
        self._student.output.clear()
        self.turns[-1] = f"{self.turns[-1]}{text}\n"[-kept:]
        if self._hidden is None:
            self._hidden, self._hidden_in = self._student.guard.hidden_error, len(self._given)
        if self._stand_ins.silenced:
            self._silenced.append(len(self._given))
            self._stand_ins.silenced = False
        return text


def write_house(student: StudentCode, text: str, name: str) -> None:
    path = Path(student.program.folder or "", name)
    with suppress(OSError):
        path.unlink()  # some file systems wait for the disk when a file is written over
    with suppress(OSError):
        path.write_bytes(f"{text}\n".encode())


def lend_house(student: StudentCode, error: BaseException | None) -> bool:
    """If `error` is about a file, take that to be the author's own name for the house file."""
    if not isinstance(error, OSError) or not error.filename:
        return False
    house, real_open = Path(student.program.folder or "", FILE), builtins.open

    def open_or_house(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        is_house = str(file) == str(error.filename) and "r" in mode
        return real_open(house if is_house else file, mode, *more, **options)

    student.guard.patch(builtins, "open", open_or_house)
    return True
