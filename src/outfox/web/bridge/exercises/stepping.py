"""Step: one turn of a game, or of a failure's witness, line by line.

A turn is what a program does between two typed lines. The game is played again up to that turn, as
for Run, and only the one turn is recorded. So a game of any length opens about as fast as it runs.
"""

import ast
import sys
from collections.abc import Callable, Mapping
from traceback import walk_tb
from types import FrameType
from typing import Any

from outfox.runner.guard import main_block, surroundings
from outfox.runner.guard.guard import MODULE_NAME
from outfox.runner.line_recorder import LineRecorder, calls_in_progress, caption, running_frame
from outfox.runner.program import Program
from outfox.runner.variables import VariableWatcher
from outfox.web.bridge import Json
from outfox.web.bridge.exercises.connection import undone_afterwards
from outfox.web.bridge.exercises.console import Replay, Typed, Waiting, ending, shown
from outfox.web.bridge.exercises.desk import files_of


def step(
    exercise: str,
    source: str,
    started: float,
    typed: Typed = (),
    own: Mapping[str, str] = {},
    call: str = "",
    report: Callable[[str], None] = lambda news: None,
) -> Json:
    """The turn that follows the last of `typed`, or else the one in which the program ends.

    With a `call`, that is run in place of the program. `started` is also the seed.
    """

    def played(typed: Typed, resume_after: int | None = None) -> tuple["_Stepping", Json]:
        report("")
        with files_of(exercise, source, own).unpacked() as program:
            with undone_afterwards(program), _Stepping(program, typed, call, resume_after) as run:
                error = run.play(started, typed, report)
                run.finish(error)
            return run, ending(exercise, program, error)

    run, ended = played(typed)
    if run.turn < len(typed):
        typed = typed[: run.turn]
        run, ended = played(typed)
    if run.recorder.has_gap:
        run, ended = played(typed, run.recorder.turns_before_the_end)
    return ended | {"turn": run.turn, "frames": run.frames, "cut": run.recorder.has_gap}


class _Stepping(Replay):
    def __init__(self, program: Program, typed: Typed, call: str, resume_after: int | None) -> None:
        super().__init__(program)
        self.turn = 0
        self.frames: list[Json] = []
        self.recorder = LineRecorder(self, self._add, resume_after)
        self.on_halt = self._add_halt
        self._wanted_turn, self._call = len(typed), call
        self._watcher = VariableWatcher(program.source, draws_grids=True)

    def finish(self, error: BaseException | None) -> None:
        self.recorder.stop()
        self.output.append(surroundings.exit_message(error))
        places = list(walk_tb(error.__traceback__)) if error else []
        own = [place for place in places if place[0].f_code.co_filename == self.program.name]
        if own:
            effect = "error" if isinstance(error, Exception) else "the end"
            self._add(*own[-1], caption(self.program, own[-1][1], effect))
        elif any(self.output) or not self.frames:
            self._add(None, None, "The end.")

    def _run(self) -> None:
        if not self._call:
            self._record_if_wanted()
            super()._run()
            return
        variables = dict(self._loaded())
        preparation, _, call = self._call.rpartition("\n")
        exec(preparation, variables)
        self.output.clear()
        self.refill()
        self._record_if_wanted()
        exec(call, variables)

    def _loaded(self) -> dict[str, Any]:
        """As for a check: a game that the file starts, and cannot finish, spoils no function."""
        on_input, self.on_input = self.on_input, lambda: self.halt(Waiting())
        error = self.attempt(self.fresh_variables)
        if not error and main_block.shared_variables(self.program, ()) - _variables().keys():
            error = self.attempt(self.fresh_variables, True)  # only its main block sets them
        self.attempt(lambda: None)  # lifts any halt
        self.on_input = on_input
        names = {node.id for node in ast.walk(ast.parse(self._call)) if isinstance(node, ast.Name)}
        if error and names & self.program.outline.top_level.keys() - _variables().keys():
            raise error
        return _variables()

    def _begin_turn(self, line: str) -> None:
        self.output.append(f"{line}\n")
        self.turn += 1
        self._record_if_wanted()

    def _record_if_wanted(self) -> None:
        """The first frame is how things stand as the turn begins."""
        if self.turn == self._wanted_turn:
            self._add(running_frame(self.program), None, "")
            self.recorder.start()

    def _add_halt(self) -> None:
        if self.frames and (frame := running_frame(self.program)):
            effect = "asks" if isinstance(self._halt, Waiting) else "stopped"
            self._add(frame, frame.f_lineno, caption(self.program, frame.f_lineno, effect))

    def _add(self, frame: FrameType | None, line: int | None, caption: str) -> None:
        fields: Json = {"line": line, "caption": caption, "output": shown("".join(self.output))}
        if frame:
            fields["calls"] = calls_in_progress(self.program, frame)
            fields["variables"] = self._watcher.read(frame)
        self.frames.append(fields)
        self.output.clear()


def _variables() -> dict[str, Any]:
    return vars(sys.modules[MODULE_NAME])
