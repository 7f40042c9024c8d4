"""In the child process: calls the student's functions, plays their game, and reports on both."""

import ast
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from types import CodeType, FrameType
from typing import Any

from outfox.classroom.house import cases, errands, screens
from outfox.classroom.house.cases import GIVEN, PART_ONE, PART_TWO, Case
from outfox.classroom.house.errands import Errand
from outfox.classroom.house.player import Player, Spelling, lend_house, write_house
from outfox.classroom.trial import Trial
from outfox.house import plan
from outfox.runner.child import Link
from outfox.runner.program import Program
from outfox.wording import shortened

Report = dict[str, object]

_MOST_RUNAWAYS = 4
_SPELLINGS: list[Spelling] = [str, str.upper, lambda way: plan.DIRECTION_NAMES.get(way, way)]
_CHANGE_THINGS = ("get_treasure", "get_key")  # so a call is of use even if its answer is not


def run(program: Program, request: dict[str, Any], link: Link) -> None:
    with Trial(program, link, (*GIVEN, *PART_ONE, *PART_TWO, "main")) as trial:
        problem = trial.load(_visitor(trial).answer)
        if lend_house(trial, trial.load_error):
            problem = trial.load(_visitor(trial).answer)
        link.send({"subject": "loading", "problem": problem})
        if problem is None:
            link.send({"subject": "build_house", **_build_house_report(trial)})
            for name in ("print_house", *PART_ONE, *PART_TWO):
                link.send({"subject": name, **_function_report(trial, name)})
            for report in _game_reports(trial):
                link.send(report)
            trial.send_notes()


def _visitor(trial: Trial, spelling: Spelling = str) -> Player:
    """Takes one step in the classic house."""
    return Player(trial, Errand(errands.classic()), spelling)


def _function_report(trial: Trial, name: str) -> Report:
    if problem := trial.missing(name):
        return {"problem": problem}
    calls, error = _calls(trial, name)
    if isinstance(error, NameError):  # it may use a global that main() sets up
        variables = trial.variables
        _visitor(trial).play()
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
    answers, built = ["another.txt"], []
    write_house(trial, cases.sample_house(), answers[0])
    error = trial.attempt(
        lambda: built.append(shortened(repr(trial.variables["build_house"]()), 2_000)),
        lambda: answers.pop() if answers else trial.stop(),
    )
    return {"problem": trial.explained(error)} if error else {"house": built[0]}


def _game_reports(trial: Trial) -> Iterator[Report]:
    report = (opening := _visitor(trial)).play()
    if lend_house(trial, opening.error):
        report = (opening := _visitor(trial)).play()
    yield {"subject": "opening", **report}
    if opening.start is None or opening.start not in errands.inside():
        return
    spelling = next((each for each in _SPELLINGS if _obeys(trial, each)), str)
    runaways = 0
    for rule, group in errands.errands(opening.start).items():
        wanted = errands.FUNCTIONS_SEEN_IN.get(rule, ())
        games, unused = [], set(wanted)
        for errand in group:
            player = Player(trial, errand, spelling)
            with _noting_calls(trial, player, unused):
                games.append(player.play())
            if player.ran_away:
                runaways += 1
                break
        unused |= {name for name in wanted if _is_never_heeded(trial, name)}
        yield {"subject": rule, "games": games, "unused": sorted(unused)}
        if runaways == _MOST_RUNAWAYS:
            return


def _obeys(trial: Trial, spelling: Spelling) -> bool:
    """Whether the game takes its commands spelled this way. Some want N, or north."""
    player = _visitor(trial, spelling)
    player.play()
    return screens.player_in(player.turns[-1], errands.classic().rows) not in (None, player.start)


@contextmanager
def _noting_calls(trial: Trial, player: Player, unused: set[str]) -> Iterator[None]:
    """Strike off what is called in play. Watch code, since a game may keep functions in a table."""
    called: set[CodeType] = set()

    def note(frame: FrameType, event: str, argument: object) -> None:
        if player.has_begun:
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


def _is_never_heeded(trial: Trial, name: str) -> bool:
    """Whether the function is only ever called on a line of its own, which drops its answer."""
    lines = trial.program.lines
    if name in _CHANGE_THINGS or not any(line.lstrip().startswith(f"{name}(") for line in lines):
        return False
    nodes = list(ast.walk(trial.tree))
    statements = [node.value for node in nodes if isinstance(node, ast.Expr)]
    uses = {node for node in nodes if isinstance(node, ast.Name) and node.id == name}
    return bool(uses) and uses <= {call.func for call in statements if isinstance(call, ast.Call)}
