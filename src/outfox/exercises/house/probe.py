"""Runs beside the student's code: calls their functions, plays their game, and reports on both."""

from collections.abc import Iterator, Sequence

from outfox.exercises.house import game_loop, scenarios, screens
from outfox.exercises.house.cases import GIVEN, PART_ONE, PART_TWO
from outfox.exercises.house.controls import Controls, find_controls, quit_commands
from outfox.exercises.house.function_probe import FunctionProbe, build_house_report
from outfox.exercises.house.layout import QUIT, Scenario, Site, is_indoors
from outfox.exercises.house.player import FILE, HouseDriver, Place, lend_house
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
from outfox.runner.program import Program

_MOST_RUNAWAYS = 6
_MOST_CELLS = 2_500  # a larger house is too slow to print some hundreds of times
_CHANGE_THINGS = ("get_treasure", "get_key")  # so a call is of use even if its answer is not
# For a start that lies beyond the house, and was meant for one that was not handed in.
_YARD = House(("*" * 80, *["*" + " " * 78 + "*"] * 27, "*" + "tt".rjust(78) + "*", "*" * 80))


def run(program: Program, request: Request, link: Link) -> None:
    houses, with_doors = request.houses, request.with_doors
    files = list(dict.fromkeys([FILE, *request.files]))
    with StudentCode(program, link, (*GIVEN, *PART_ONE, *PART_TWO, "main")) as student:

        def visitor() -> HouseDriver:
            return HouseDriver(student, files, Scenario(houses[0]))

        problem = student.load(visitor().answer)
        if lend_house(student, student.load_error):
            problem = student.load(visitor().answer)
        link.send(Loading(problem=problem))
        if problem:
            return
        link.send(build_house_report(student))
        functions = FunctionProbe(student, with_doors, lambda: visitor().play())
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
            games = _GameProbe(student, files, stand_ins)
            for report in games.reports(version, houses, with_doors, speakers):
                link.send(report)
        link.send(game_loop.suspects(student.tree) if games.is_suspect else Suspects())
        student.send_notes()


class _GameProbe:
    def __init__(self, student: StudentCode, files: Sequence[str], stand_ins: StandIns) -> None:
        self._student = student
        self._files = files
        self._stand_ins = stand_ins
        self._runaways = 0
        self._controls: Controls = {}
        self._command_place: Place | None = None
        self._called: set[str] = set()
        self._trials: dict[str, Transcript] = {}  # for each way, by the handout's command

    @property
    def is_suspect(self) -> bool:
        """Whether the games went in a way that their loop could explain."""
        return len(self._controls) < len(plan.STEPS) or "build_house" in self._called

    def reports(
        self, version: str, houses: list[House], with_doors: bool, speakers: list[str]
    ) -> Iterator[Report]:
        opening, site = self._opening(houses)
        if site is None and "build_house" not in self._stand_ins.wrong:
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
        controls = self._controls = find_controls(site, self._works)
        yield FoundControls(controls, list(self._trials.values()), subject=version)
        for group, part in scenarios.PART_OF_GROUP.items():
            if with_doors or part == 1:
                games = list(self._games(group, site, controls))
                yield Games(games, subject=Games.subject_of(version, group))
        yield Used(sorted(self._called - self._unheeded(speakers)), subject=version)

    def _opening(self, houses: list[House]) -> tuple[Transcript, Site | None]:
        """Find a house in which the game starts well, or else one in which it starts at all."""
        tries: list[tuple[House, HouseDriver]] = []
        for house in houses:
            player = self._played(Scenario(house))
            if lend_house(self._student, player.error):
                player = self._played(Scenario(house))
            start = _start(player, house)
            if start and is_indoors(house, start):
                site = Site(house, start)
                return player.transcript(), site.hall if len(str(house)) > _MOST_CELLS else site
            tries.append((house, player))
            if player.ran_away:
                break
        for house, player in tries:
            if start := _start(player, house):
                return player.transcript(), Site(house, start).hall
        house, player = tries[0]
        if isinstance(player.error, IndexError):
            start = _start(self._played(Scenario(_YARD)), _YARD)
            return player.transcript(), Site(house, start).hall if start else None
        return player.transcript(), None

    def _works(self, scenario: Scenario, controls: Controls) -> bool:
        if self._runaways >= _MOST_RUNAWAYS // 2:
            return False
        player, way = self._played(scenario, controls), scenario.commands[-1]
        if way not in self._trials:
            self._trials[way] = player.transcript()
        goal = plan.trail(scenario.start or (0, 0), "".join(scenario.commands))[-1]
        return len(player.turns) > len(scenario.commands) and player.last_seen == goal

    def _games(self, group: str, site: Site, controls: Controls) -> Iterator[Transcript]:
        quits = quit_commands(controls) if group == "quitting" else [QUIT]
        for scenario in scenarios.scenarios(group, site, "".join(controls)):
            for word in quits if self._runaways < _MOST_RUNAWAYS else ():
                player = self._played(scenario, {**controls, QUIT: word})
                yield player.transcript()
                if player.ran_away:
                    return

    def _played(self, scenario: Scenario, controls: Controls | None = None) -> HouseDriver:
        player = HouseDriver(
            self._student, self._files, scenario, self._stand_ins, controls, self._command_place
        )
        player.play()
        self._command_place = player.command_place
        self._runaways += player.ran_away
        if len(player.turns) > 1:
            self._called |= self._stand_ins.called
        return player

    def _unheeded(self, speakers: list[str]) -> set[str]:
        """Those whose answers are dropped, and that do nothing else."""
        idle = {*PART_ONE, *PART_TWO} - {*_CHANGE_THINGS, *speakers}
        starts = tuple(f"{name}(" for name in idle)
        if not any(line.lstrip().startswith(starts) for line in self._student.program.lines):
            return set()
        return idle & game_loop.dropped_answers(self._student.tree)


def _start(player: HouseDriver, house: House) -> plan.Position | None:
    """Where the game starts, if it shows this very house and then waits for a command."""
    if player.start is None or not player.is_waiting:
        return None
    pictures = screens.read(player.turns[0], house.rows).pictures
    is_true = any(not screens.differences(p, house.rows, player.start, house) for p in pictures)
    return player.start if is_true else None
