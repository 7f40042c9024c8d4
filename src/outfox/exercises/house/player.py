"""Inside the probe: tells the dialog driver what a house game is, and plays scenarios with it."""

import builtins
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from outfox.exercises.dialog.driver import Driver
from outfox.exercises.dialog.keyboard import Dialog, Keyboard
from outfox.exercises.house import screens
from outfox.exercises.house.controls import Commands
from outfox.exercises.house.layout import Scenario, is_indoors
from outfox.exercises.house.reports import Transcript
from outfox.exercises.house.stand_ins import StandIns
from outfox.exercises.student_code import StudentCode
from outfox.house import plan
from outfox.house.plan import STEPS, House, Position
from outfox.runner.connection import Link

FILE = "house.txt"

_TURNS_A_CELL = 10  # room for ten loops over every cell at every move
_SPARE_MOVES = 8
_KEPT_OF_A_SCREEN = 2_000  # at each end, besides two pictures


class HouseRules:
    """What the driver needs to know of the game that is being played."""

    def __init__(self, house: House, commands: Commands) -> None:
        self.house = house
        self.commands = commands
        self.answers = [FILE, *_rows_and_columns(house)]

    def is_shown(self, dialog: Dialog) -> bool:
        """Since the last answer that the game has read."""
        asked = enumerate(dialog.questions[: len(dialog.typed)], 1)
        since = max((line for line, question in asked if not question.is_pause), default=0)
        return self._place(dialog.screens[since:]) is not None

    def moves(self, dialog: Dialog) -> list[str]:
        if (here := self._place(dialog.screens)) is None:
            return []
        rows = self.house.rows
        ways = [way for way in "eswn" if plan.cell_at(rows, plan.neighbour(here, way)) != plan.WALL]
        return self.commands.likely(ways)

    def obeys(self, dialog: Dialog, line: int) -> bool:
        here = self._place(dialog.screens[: line + 1])
        way = self.commands.meaning(dialog.typed[line])
        keys = tuple(self.commands.keys.values())
        has_ended = dialog.is_over and not dialog.error
        if way and has_ended and not dialog.typed[line].lower().startswith(keys):
            return True  # whatever it was tried as, it is this game's way to quit
        if here is None or way not in STEPS:
            return False
        is_our_choice = not dialog.moves and any(map(str.isdecimal, dialog.typed[:line]))
        if is_our_choice and not is_indoors(self.house, here):
            return False  # no player would ask to start there
        goal = plan.neighbour(here, way)
        is_won = has_ended and plan.cell_at(self.house.rows, goal) == plan.TREASURE
        return is_won or self._place(dialog.screens[line + 1 :]) == goal

    def goes_on(self, dialog: Dialog, line: int) -> bool:
        before, after = self._place(dialog.screens[: line + 1]), self._place([dialog.after(line)])
        inputs = [question.place[-1:] for question in dialog.questions]
        if dialog.moves and not set(inputs[: dialog.moves[0]]).isdisjoint(inputs[line + 1 :]):
            return False  # it asks its opening questions again
        if before is None or after is None:
            return True
        return after in (before, *(plan.neighbour(before, way) for way in STEPS))

    def _place(self, texts: Sequence[str]) -> Position | None:
        """Where the player was last drawn."""
        places = (screens.player_in(text, self.house, last=True) for text in reversed(texts))
        return next(filter(None, places), None)


class Player:
    """Call `open` in a house, and then `play` scenarios that start as the game did there."""

    def __init__(
        self, student: StudentCode, link: Link, files: list[str], stand_ins: StandIns
    ) -> None:
        self.called: set[str] = set()  # the functions that the game has used, once under way
        self._student = student
        self._link = link
        self._files = files
        self._stand_ins = stand_ins
        self._calls_main = False  # for a program that forgets to
        self._runs = 0
        self._usual_turns = student.guard.turns

    def open(self, house: House, commands: Commands) -> Dialog:
        """Learn what to type before the first move."""
        student = self._student
        self._rules = HouseRules(house, commands)
        kept = _KEPT_OF_A_SCREEN + 2 * len(str(house))
        self._keyboard = Keyboard(student, self._link, self._start, kept)
        self._driver = Driver(self._keyboard, self._rules)
        self._furnish(Scenario(house))
        opening = self._opening()
        if lend_house(student, opening.error):
            opening = self._opening()
        self._rules.answers = ["y", FILE]  # for questions in mid-game
        student.guard.turns = self._usual_turns
        return opening

    def play(self, scenario: Scenario, commands: Commands) -> Transcript:
        if not self._is_open:
            opening = self._driver.opening
            if not opening.ran_away:  # once more, to leave the variables that it sets
                lines = iter(opening.typed)
                self._keyboard.run(lambda _: next(lines, None))
            return self._transcript(opening, [], [], 0)
        given: list[str] = []
        silenced: list[int] = []
        planned: Iterator[str] | None = None
        without_hidden_error = 0  # turns

        def hear(dialog: Dialog) -> None:
            nonlocal without_hidden_error
            if not dialog.hidden_error:
                without_hidden_error = len(given) + 1
            if self._stand_ins.silenced:
                silenced.append(len(given))
                self._stand_ins.silenced = False

        def move(dialog: Dialog) -> str | None:
            nonlocal planned
            hear(dialog)
            if planned is None:
                self._stand_ins.stop_watching()
                self._stand_ins.called.clear()
                start = screens.player_in(dialog.turns[0], scenario.house)
                planned = iter(scenario.commands_from(start) if start else ())
            if (command := next(planned, None)) is None:
                return None
            given.append(command)
            return commands.spelt(command)

        self._rules.commands, self._runs = commands, 0
        self._furnish(scenario)
        hear(dialog := self._driver.play(move))
        self._student.guard.turns = self._usual_turns
        if given and self._runs == 1:  # a restart brings back the calls from before the game
            self.called |= self._stand_ins.called
        return self._transcript(dialog, given, silenced, without_hidden_error)

    def _opening(self) -> Dialog:
        for calls_main in False, True:
            self._calls_main = calls_main
            self._is_open = self._driver.open()
            opening = self._driver.opening
            has_begun = opening.questions or opening.error or self._rules.is_shown(opening)
            if has_begun or self._student.missing("main"):
                break
        if not self._is_open and opening.error and opening.typed.count(FILE) > 1:
            self._driver.opening = opening = self._with_a_command(opening)
        return opening

    def _with_a_command(self, opening: Dialog) -> Dialog:
        """Nobody would name the file twice. If a command goes as wrong, it is the one to show."""
        named, north = opening.typed.index(FILE) + 1, self._rules.commands.keys["n"]
        later = (north if line == FILE else line for line in opening.typed[named:])
        lines = iter([*opening.typed[:named], *later])
        again = self._keyboard.run(lambda _: next(lines, None))
        return again if type(again.error) is type(opening.error) else opening

    def _furnish(self, scenario: Scenario) -> None:
        text = str(scenario.house)
        self._rules.house = scenario.house
        self._stand_ins.rows = tuple(text.split("\n"))
        moves = len(scenario.commands) + _SPARE_MOVES
        self._student.guard.turns = max(self._usual_turns, _TURNS_A_CELL * len(text) * moves)
        for name in self._files:
            write_house(self._student, text, name)

    def _start(self) -> None:
        student = self._student
        self._runs += 1
        self._stand_ins.silenced = False
        with self._stand_ins.watching():
            student.start("" if self._calls_main else "__main__")
            if self._calls_main:
                student.variables["main"]()

    def _transcript(
        self, dialog: Dialog, given: list[str], silenced: list[int], hidden_in: int
    ) -> Transcript:
        student, house, hidden = self._student, self._rules.house, dialog.hidden_error
        problem = student.explained(dialog.error) if dialog.error else None
        if not self._is_open and dialog.is_over and not self._rules.is_shown(dialog):
            problem = problem or student.missing("main")
        return Transcript(
            rows=house.rows,
            mark=house.start,
            files=self._files,
            seed=student.seed if "random" in student.program.source else None,
            commands=given,
            typed=dialog.typed,
            moves=dialog.moves,
            guesses=_guesses(dialog),
            screens=dialog.screens,
            silenced=silenced,
            is_waiting=not dialog.is_over,
            is_stuck=dialog.is_stuck,
            ran_away=dialog.ran_away,
            error=problem,
            hidden_error=student.explained(hidden) if hidden else None,
            hidden_in=hidden_in,
        )


def _guesses(dialog: Dialog) -> list[int]:
    """The lines that were no move, and that nothing on the screen or in the handout asked for."""
    lines = set(range(len(dialog.typed))) - set(dialog.moves)
    return [
        line
        for line, (question, typed) in enumerate(zip(dialog.questions, dialog.typed, strict=False))
        if line in lines
        and not (question.is_pause or question.code[0].co_name == "build_house")
        and not (typed == FILE and dialog.typed.count(FILE) == 1)
        and typed not in question.offered
    ]


def _rows_and_columns(house: House) -> list[str]:
    """For a game that asks where to start."""
    floor = (
        (row, col)
        for row, cells in enumerate(house.rows)
        for col, cell in enumerate(cells)
        if cell == plan.FLOOR and plan.WALL in cells[:col] and row
    )
    return [str(number) for number in next(floor, ())]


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
