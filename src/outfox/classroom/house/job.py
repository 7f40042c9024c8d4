"""In the child process: calls the student's functions, plays their game, and reports on both."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from outfox.classroom.house import cases, errands, screens
from outfox.classroom.house.cases import GIVEN, PART_ONE, PART_TWO, Case, Rows
from outfox.classroom.house.errands import Errand
from outfox.classroom.trial import Enough, Trial
from outfox.house import plan
from outfox.runner import halts
from outfox.runner.child import Link
from outfox.runner.program import Program
from outfox.wording import shortened

Report = dict[str, object]
Spelling = Callable[[str], str]

_FILE = "house.txt"
# Room for ten loops over every cell at every move, with 100 moves and with 400.
_TURNS_FOR_AN_ERRAND, _TURNS_TO_THE_END = 400_000, 1_600_000
_MOST_OPENING_QUESTIONS = 8
_MOST_RUNAWAYS = 4
_KEPT_OF_A_TURN = 8_000
_PAUSE = re.compile(r"(enter|return|any key)\W* to (continue|start|begin|exit|play|close|go on)")
# What games ask before they begin, other than the name of the file.
_OPENING_ANSWERS = {"file": _FILE, r"\by(es)?\W+(or )?no?\b": "y", r"\brow\b": "1", r"\bcol": "3"}
_SPELLINGS: list[Spelling] = [str, str.upper, lambda way: plan.DIRECTION_NAMES.get(way, way)]


def run(program: Program, request: dict[str, Any], link: Link) -> None:
    trial = Trial(program, link, (*GIVEN, *PART_ONE, *PART_TWO, "main"), "outfox.house.classic")
    with trial.guard:
        problem = trial.load(_Player(trial, Errand(errands.classic()), str).answer)
        link.send({"subject": "loading", "problem": problem})
        if problem is None:
            link.send({"subject": "build_house", **_build_house_report(trial)})
            for name in ("print_house", *PART_ONE, *PART_TWO):
                link.send({"subject": name, **_function_report(trial, name)})
            for report in _game_reports(trial):
                link.send(report)
            trial.send_notes()


def _function_report(trial: Trial, name: str) -> Report:
    if problem := trial.missing(name):
        return {"problem": problem}
    calls, error = _calls(trial, name)
    if isinstance(error, NameError):  # it may use a global that main() sets up
        variables = trial.variables
        _Player(trial, Errand(errands.classic()), str).play()
        trial.variables = trial.variables if name in trial.variables else variables
        calls, error = _calls(trial, name)
    return {"calls": calls, "error": error and trial.explained(error)}


def _calls(trial: Trial, name: str) -> tuple[list[Report], BaseException | None]:
    reports: list[Report] = []

    def call(case: Case) -> None:
        house = [list(f"{row}\n") for row in case.rows]
        unlocked = list(case.unlocked or ())
        value = trial.variables[name](house, *filter(None, [unlocked]), *case.place)
        report = {
            "truth": bool(value),
            "value": shortened(repr(value)),
            "house": shortened("".join(["".join(map(str, row)) for row in house]), 500),
            "unlocked": shortened(repr([bool(held) for held in unlocked])),
            "printed": screens.without_colour("".join(trial.output)[:1_000]),
        }
        reports.append(report)

    for done, case in enumerate(cases.cases(name)):
        if error := trial.attempt(partial(call, case)):
            return reports[:done], error
    return reports, None


def _build_house_report(trial: Trial) -> Report:
    if problem := trial.missing("build_house"):
        return {"problem": problem}
    answers, built = [_write(trial, cases.sample_house(), "another.txt")], []
    error = trial.attempt(
        lambda: built.append(shortened(repr(trial.variables["build_house"]()), 2_000)),
        lambda: answers.pop() if answers else trial.stop(),
    )
    return {"problem": trial.explained(error)} if error else {"house": built[0]}


def _game_reports(trial: Trial) -> Iterator[Report]:
    opening = _Player(trial, Errand(errands.classic()), str)
    yield {"subject": "opening", **opening.play()}
    if opening.start not in errands.inside():
        return
    assert opening.start
    spelling = next((each for each in _SPELLINGS if _obeys(trial, each)), str)
    runaways = 0
    for rule, group in errands.errands(opening.start).items():
        games, unused = [], set(errands.FUNCTIONS_SEEN_IN.get(rule, ()))
        for errand in group:
            player = _Player(trial, errand, spelling)
            with _noting_calls(trial, unused):
                games.append(player.play())
            if player.ran_away:
                runaways += 1
                break
        yield {"subject": rule, "games": games, "unused": sorted(unused)}
        if runaways == _MOST_RUNAWAYS:
            return


def _obeys(trial: Trial, spelling: Spelling) -> bool:
    """Whether the game takes its commands spelled this way. Some want N, or north."""
    rows = errands.classic().rows
    player = _Player(trial, Errand(errands.classic()), spelling)
    player.play()
    return screens.player_in(player.turns[-1], rows) not in (None, player.start)


@contextmanager
def _noting_calls(trial: Trial, unused: set[str]) -> Iterator[None]:
    """Strike off what gets called. Watch code, since a game may keep functions in a dictionary."""
    called: set[CodeType] = set()

    def note(frame: FrameType, event: str, argument: object) -> None:
        called.add(frame.f_code)

    sys.settrace(note if unused else None)
    try:
        yield
    finally:
        sys.settrace(None)
    for name in unused & set(trial.variables):
        function = getattr(trial.variables[name], "func", trial.variables[name])
        if getattr(function, "__code__", None) in called:
            unused.remove(name)


class _Player:
    """Sits at the student's game, and keeps what it prints before and after each command."""

    def __init__(self, trial: Trial, errand: Errand, spelling: Spelling) -> None:
        self.start: plan.Position | None = None
        self.turns = [""]
        self.ran_away = False
        self._trial = trial
        self._errand = errand
        self._spelling = spelling
        self._commands: Iterator[str] = iter(())
        self._questions = 0
        _write(trial, errand.house.rows, _FILE)

    def play(self) -> Report:
        trial = self._trial
        trial.guard.turns = _TURNS_TO_THE_END if self._errand.to_the_end else _TURNS_FOR_AN_ERRAND
        error = trial.attempt(lambda: trial.start("__main__"), self.answer)
        has_ended = error is None or isinstance(error, SystemExit | halts.Exited)
        if has_ended and self.start is None and not trial.missing("main"):  # nothing calls it
            error = trial.attempt(trial.variables["main"], self.answer)
        self._hear()
        self.ran_away = isinstance(error, halts.Endless | halts.TooMuchOutput | MemoryError)
        is_waiting = isinstance(error, Enough)
        is_fine = is_waiting or isinstance(error, SystemExit | halts.Exited)
        problem = trial.explained(error) if error and not is_fine else None
        if self.start is None and not is_waiting:
            problem = problem or trial.missing("main")
        return {"turns": self.turns, "waiting": is_waiting, "error": problem}

    def answer(self) -> str:
        prompt = self._hear().rstrip().rpartition("\n")[2].lower()
        if _PAUSE.search(prompt) and self._questions < _MOST_OPENING_QUESTIONS:
            self._questions += 1
            return ""
        house = self._errand.house
        if self.start is None and (start := screens.player_in(self.turns[0], house.rows)):
            self.start, self._commands = start, iter(self._errand.commands(start))
        if self.start is None and self._questions < _MOST_OPENING_QUESTIONS:
            self._questions += 1
            return next((a for q, a in _OPENING_ANSWERS.items() if re.search(q, prompt)), _FILE)
        command = next(self._commands, None) or self._trial.stop()
        self.turns.append("")
        self._questions = 0
        return self._spelling(command)

    def _hear(self) -> str:
        """Add what was printed to this turn, with the line end that typing would have echoed."""
        text = screens.without_colour("".join(self._trial.output)[-_KEPT_OF_A_TURN:])
        self._trial.output.clear()
        self.turns[-1] = f"{self.turns[-1]}{text}\n"[-_KEPT_OF_A_TURN:]
        return text


def _write(trial: Trial, rows: Rows, name: str) -> str:
    path = Path(trial.program.folder or "", name)
    with suppress(OSError):
        path.unlink()  # some file systems wait for the disk when a file is written over
    path.write_bytes("\n".join([*rows, ""]).encode())
    return name
