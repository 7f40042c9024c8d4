"""Runs beside the student's code: calls their functions, plays their game, and reports on both."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from outfox.exercises.house import game_loop, scenarios, screens
from outfox.exercises.house.cases import FUNCTIONS, GIVEN, PART_ONE, PART_TWO
from outfox.exercises.house.controls import Commands, find_controls, words_of
from outfox.exercises.house.function_probe import FunctionProbe, build_house_report
from outfox.exercises.house.layout import QUIT, Scenario, Site, is_indoors
from outfox.exercises.house.player import FILE, Player, lend_house, write_house
from outfox.exercises.house.reports import (
    AS_WRITTEN,
    MENDED,
    FoundControls,
    Games,
    Opening,
    Request,
    Suspects,
    Transcript,
    Used,
    Versions,
)
from outfox.exercises.house.stand_ins import StandIns
from outfox.exercises.reports import Loading, Report
from outfox.exercises.student_code import StudentCode
from outfox.house import plan
from outfox.house.plan import House
from outfox.runner.connection import Link
from outfox.runner.outline import outline_of
from outfox.runner.program import Program

_MOST_RUNAWAYS = 6
_MOST_CELLS = 2_500  # a larger house is too slow to print some hundreds of times
_CHANGE_THINGS = ("get_treasure", "get_key")  # so a call is of use even if its answer is not
# For a start that lies beyond the house, and was meant for one that was not handed in.
_YARD = House(("*" * 80, *["*" + " " * 78 + "*"] * 27, "*" + "tt".rjust(78) + "*", "*" * 80))


def run(program: Program, request: Request, link: Link) -> None:
    houses, with_doors = request.houses, request.with_doors
    files = list(dict.fromkeys([FILE, *request.files]))
    commands = Commands(request.keys, _words_of(program), {})
    with StudentCode(program, link, FUNCTIONS) as student:
        visitor = Player(student, link, files, StandIns(student))

        def visit() -> None:
            visitor.open(houses[0], commands)
            visitor.play(Scenario(houses[0]), commands)

        for name in files:
            write_house(student, str(houses[0]), name)
        problem = student.load(student.stop)
        if lend_house(student, student.load_error):
            problem = student.load(student.stop)
        needed = (*GIVEN, *PART_ONE, *(PART_TWO if with_doors else ()))
        if student.load_error and not problem and any(map(student.missing, needed)):
            # The file asks questions, or plays its game, above some of its functions.
            answers = [QUIT, *reversed(visitor.open(houses[0], commands).typed)]
            problem = student.load(lambda: answers.pop() if answers else student.stop())
        link.send(Loading(problem=problem))
        if problem:
            return
        link.send(build_house_report(student))
        functions = FunctionProbe(student, with_doors, visit)
        for name, trial in functions.trials.items():
            link.send(trial.report(name, student))
        speakers = [name for name, trial in functions.trials.items() if any(trial.printed)]
        # A game may be built round a function's own idea of its job, so it is also played as it is.
        versions = {MENDED: functions.wrong}
        if set(functions.wrong) - set(GIVEN):
            versions[AS_WRITTEN] = [name for name in functions.wrong if name in GIVEN]
        link.send(Versions(has_as_written=AS_WRITTEN in versions))
        for version, wrong in versions.items():
            stand_ins = StandIns(student, wrong, functions.looks_ahead, with_doors)
            player = Player(student, link, files, stand_ins)
            games = _GameProbe(student, player, stand_ins, commands)
            for report in games.reports(version, houses, with_doors, speakers):
                link.send(report)
        link.send(game_loop.suspects(student.tree) if games.is_suspect else Suspects())


def _words_of(program: Program) -> list[str]:
    sources = [program.source]
    for path in sorted(Path(program.folder).rglob("*.py")) if program.folder else ():
        with suppress(OSError, ValueError):
            sources.append(path.read_text(encoding="utf-8"))
    return words_of(each.text for source in sources for each in outline_of(source).strings)


class _GameProbe:
    def __init__(
        self, student: StudentCode, player: Player, stand_ins: StandIns, commands: Commands
    ) -> None:
        self._student = student
        self._player = player
        self._stand_ins = stand_ins
        self._commands = commands
        self._runaways = 0
        self._trials: dict[str, Transcript] = {}  # for each way, by the handout's command

    @property
    def is_suspect(self) -> bool:
        """Whether the games went in a way that their loop could explain."""
        is_lame = len(self._commands.controls) < len(plan.STEPS)
        return is_lame or "build_house" in self._player.called

    def reports(
        self, version: str, houses: list[House], with_doors: bool, speakers: list[str]
    ) -> Iterator[Report]:
        opening, site = self._opening(houses)
        is_endless = opening.ran_away and plan.PLAYER in opening.turns[0]  # so the house was built
        if site is None and not is_endless and "build_house" not in self._stand_ins.wrong:
            self._stand_ins.wrong.add("build_house")
            if (lent := self._opening(houses))[1]:
                opening, site = lent
            else:
                self._stand_ins.wrong.remove("build_house")
        lent_given = [name for name in GIVEN if name in self._stand_ins.wrong]
        treasures = site.treasures if site else 0
        yield Opening(opening, lent_given, treasures, subject=version)
        if site is None:
            return
        self._commands = find_controls(site, self._commands, self._works)
        controls = dict(self._commands.controls)
        yield FoundControls(controls, list(self._trials.values()), subject=version)
        for group, part in scenarios.PART_OF_GROUP.items():
            if with_doors or part == 1:
                games = list(self._games(group, site))
                yield Games(games, subject=Games.subject_of(version, group))
        yield Used(sorted(self._player.called - self._unheeded(speakers)), subject=version)

    def _opening(self, houses: list[House]) -> tuple[Transcript, Site | None]:
        """Find a house in which the game starts well, or else one in which it starts at all."""
        tries: list[tuple[House, Transcript, BaseException | None]] = []
        for house in houses:
            game, error = self._opened(house)
            if (start := _start(game)) and is_indoors(house, start):
                site = Site(house, start)
                return game, site.hall if len(str(house)) > _MOST_CELLS else site
            tries.append((house, game, error))
            if game.ran_away:
                break
        for house, game, _ in tries:
            if start := _start(game):
                self._opened(house)
                return game, Site(house, start).hall
        house, game, error = tries[0]
        start = _start(self._opened(_YARD)[0]) if isinstance(error, IndexError) else None
        return game, Site(house, start).hall if start else None

    def _opened(self, house: House) -> tuple[Transcript, BaseException | None]:
        error = self._player.open(house, self._commands).error
        return self._played(Scenario(house), self._commands), error

    def _works(self, scenario: Scenario, commands: Commands) -> bool:
        if self._runaways >= _MOST_RUNAWAYS // 2:
            return False
        game = self._played(scenario, commands)
        self._trials.setdefault(scenario.commands[-1], game)
        goal = plan.trail(scenario.start or (0, 0), "".join(scenario.commands))[-1]
        is_through = len(game.commands) >= len(scenario.commands)
        return is_through and screens.player_in(game.turns[-1], scenario.house, last=True) == goal

    def _games(self, group: str, site: Site) -> Iterator[Transcript]:
        commands = self._commands
        quits = commands.quits if group == "quitting" else [QUIT]
        for scenario in scenarios.scenarios(group, site, "".join(commands.controls)):
            for word in quits if self._runaways < _MOST_RUNAWAYS else ():
                yield (game := self._played(scenario, commands.using({QUIT: word})))
                if game.ran_away:
                    return

    def _played(self, scenario: Scenario, commands: Commands) -> Transcript:
        game = self._player.play(scenario, commands)
        self._runaways += game.ran_away
        return game

    def _unheeded(self, speakers: list[str]) -> set[str]:
        """Those whose answers are dropped, and that do nothing else."""
        idle = {*PART_ONE, *PART_TWO} - {*_CHANGE_THINGS, *speakers}
        starts = tuple(f"{name}(" for name in idle)
        if not any(line.lstrip().startswith(starts) for line in self._student.program.lines):
            return set()
        return idle & game_loop.dropped_answers(self._student.tree)


def _start(game: Transcript) -> plan.Position | None:
    """Where the game starts, if it shows this very house and then waits for a command."""
    house, text = House(game.rows, game.mark), game.turns[0]
    if not game.is_waiting or (start := screens.player_in(text, house)) is None:
        return None
    pictures = screens.read(text, house.rows).pictures
    is_true = any(not screens.differences(each, house.rows, start, house) for each in pictures)
    return start if is_true else None
