"""Runs beside the student's code: makes the same few runs with one edit after another."""

import builtins
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path, PureWindowsPath
from types import CodeType
from typing import Any

from outfox.exercises.authored import reports as authored
from outfox.exercises.authored.starting import loadable
from outfox.exercises.calls import calling
from outfox.exercises.calls.outcome import Outcome
from outfox.exercises.finding.candidates import Edit, edited
from outfox.exercises.finding.compiling import Compiler
from outfox.exercises.finding.reports import Replayed, Replays, Request, Version
from outfox.exercises.finding.runaway import RunawayWatch
from outfox.exercises.finding.tracing import Tracer
from outfox.exercises.samples import Seen, World
from outfox.exercises.student_code import OutOfInput, StudentCode
from outfox.exercises.student_files import is_safe
from outfox.exercises.witness import Witness
from outfox.robot.rules import Ending
from outfox.runner.connection import Link
from outfox.runner.guard import halts, surroundings
from outfox.runner.program import Program
from outfox.runner.robot.simulator import Simulator

# Work is counted in loop turns and calls. These take about as long as so many of them.
_WORK_OF_A_LINE, _WORK_OF_A_RUN, _WORK_OF_A_TURN = 20, 150, 50
_TRACING_FACTOR = 3
_LONGEST_SCREEN = 3_000
_TURNS_TO_LOAD = 300_000
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def run(program: Program, request: Request, link: Link) -> None:
    with ExitStack() as stack:
        is_robot = isinstance(request.runs[0], World)
        stage = _Maze(program, link, stack) if is_robot else _Console(program, request, link, stack)
        work_left = request.work
        for version in request.versions:
            replays, work = [], _WORK_OF_A_LINE * len(program.lines)
            for replay in _replays(stage, version, request):
                replays.append(replay)
                running = replay.turns + _WORK_OF_A_RUN + _WORK_OF_A_TURN * len(replay.seen.screens)
                work += running * (_TRACING_FACTOR if request.records_lines else 1)
                if work >= work_left and not version.edit:  # no repair can be tried after this
                    break
            link.send(Replays(replays, work))
            if (work_left := work_left - work) <= 0:
                return


def _replays(stage: "_Maze | _Console", version: Version, request: Request) -> Iterator[Replayed]:
    program = _with_edit(stage.program, version.edit)
    stage.load(version.edit)
    for number in version.runs:
        tracer = Tracer(program, version.watched)
        following = tracer.following() if request.records_lines else nullcontext()
        run: Any = request.runs[number]
        seen, turns = stage.play(run, request.turns[number], tracer, following)
        lines = [sorted(filter(None, each)) for each in tracer.lines]
        yield Replayed(number, seen, turns, lines, tracer.visits)
        if seen.is_broken and number in request.fragile:
            return


def _with_edit(program: Program, edit: Edit) -> Program:
    return replace(program, source=edited(program.lines, edit))


class _Maze:
    def __init__(self, program: Program, link: Link, stack: ExitStack) -> None:
        self.program, self._link = program, link
        self._simulator = stack.enter_context(Simulator(program))
        self._compiler = Compiler(self._simulator.guard.program)
        self._watch = RunawayWatch(self._simulator.guard)

    def load(self, edit: Edit) -> None:
        self._simulator.load(_with_edit(self.program, edit), self._compiler.parts(edit))

    def play(
        self, world: World, turns: int, tracer: Tracer, following: AbstractContextManager[None]
    ) -> tuple[Seen, int]:
        self._link.restart_watchdog()
        self._watch.restart()
        self._simulator.guard.turns, level = turns, world.level
        with following:
            attempt = self._simulator.attempt(world.challenge, level.map, level.time, world.seed)
        seen = Seen(("".join(attempt.actions),), is_broken=attempt.ending is not Ending.WON)
        return seen, self._watch.turns


class _Console:
    def __init__(self, program: Program, request: Request, link: Link, stack: ExitStack) -> None:
        self.program = program
        self._for_games = self._for_calls = Compiler(program)
        if any(isinstance(each, Witness) and each.call for each in request.runs):
            wanted = authored.Request(tuple(program.outline.top_level), {}, _TURNS_TO_LOAD)
            self._for_calls = Compiler(loadable(program, wanted, link)[0])
        self._student = stack.enter_context(StudentCode(program, link, ()))
        self._student.guard.patch(builtins, "open", partial(self._open, builtins.open))
        self._watch = RunawayWatch(self._student.guard)
        self._files: dict[str, str] = {}  # as we last wrote them
        self._edit: Edit = {}
        self._loaded: Compiler | None = None  # whose code the guard has, with the edit

    def load(self, edit: Edit) -> None:
        self._edit, self._loaded = edit, None

    def play(
        self, witness: Witness, turns: int, tracer: Tracer, following: AbstractContextManager[None]
    ) -> tuple[Seen, int]:
        student, lines = self._student, iter(witness.typed)
        screens: list[str] = []
        outcomes: list[Outcome] = []

        def on_input() -> str:
            if (line := next(lines, None)) is None:
                student.stop()
            screens.append(self._screen())
            tracer.begin_turn()
            return line

        self._prepare(witness, turns)
        self._watch.restart()
        with following:
            if witness.call:
                student.attempt(student.start)
                error = student.attempt(lambda: outcomes.append(self._call(witness)), on_input)
            else:
                error = student.attempt(partial(student.start, "__main__"), on_input)
        student.output.append(surroundings.exit_message(error))
        screens.append(self._screen())
        outcome = outcomes[0]._replace(printed=screens[-1]) if outcomes else None
        is_broken = not isinstance(error, OutOfInput | SystemExit | halts.Exited | None)
        seen = Seen(tuple(screens), outcome, isinstance(error, OutOfInput), is_broken)
        return Seen((), is_broken=True) if is_broken else seen, self._watch.turns

    def _prepare(self, witness: Witness, turns: int) -> None:
        student, compiler = self._student, self._for_calls if witness.call else self._for_games
        if compiler is not self._loaded:
            student.guard.load(compiler.parts(self._edit))
            self._loaded = compiler
        student.seed, student.guard.turns = witness.seed or 0, turns
        for name, text in witness.files.items():
            if self._files.get(name) != text:
                self._files[name] = text
                with suppress(OSError, ValueError):
                    self._path_of(name).unlink(missing_ok=True)
                    self._path_of(name).parent.mkdir(parents=True, exist_ok=True)
                    self._path_of(name).write_bytes(text.encode())

    def _path_of(self, name: str) -> Path:
        """A file that is named by its place on the learner's computer is put beside the program."""
        return Path(
            self.program.folder or "", name if is_safe(name) else PureWindowsPath(name).name
        )

    def _open(self, real: Any, file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if isinstance(file, str | Path) and str(file) in self._files:
            if mode.strip("rbt"):
                del self._files[str(file)]  # so the next run gets it afresh
            file = self._path_of(str(file))
        return real(file, mode, *more, **options)

    def _call(self, witness: Witness) -> Outcome:
        setting, function, arguments = _compiled(witness.call)
        variables = dict(self._student.variables)
        exec(setting, variables)
        outcome = calling.outcome_of(eval(function, variables), eval(arguments, variables))
        return outcome._replace(value=_ADDRESS.sub("", outcome.value))

    def _screen(self) -> str:
        printed = "".join(self._student.output)[-_LONGEST_SCREEN:]
        self._student.output.clear()
        return _ADDRESS.sub("", surroundings.without_terminal_codes(printed).replace("\r", ""))


@lru_cache(maxsize=256)
def _compiled(call: str) -> tuple[CodeType, CodeType, CodeType]:
    """The lines before the call, its function, and its arguments."""
    setting, _, last = call.rpartition("\n")
    function, _, arguments = last.partition("(")
    return (
        compile(setting, "<call>", "exec"),
        compile(function, "<call>", "eval"),
        compile(f"[{arguments[:-1]}]", "<call>", "eval"),
    )
