"""A robot's lost run as a check's failure, for the robot exercise and the course."""

from collections.abc import Sequence
from dataclasses import replace

from outfox.exercises.failure import Failure, place_in
from outfox.robot.rules import Ending
from outfox.robot.runs import Run
from outfox.runner.program import Program


def never_started(runs: Sequence[Run | None]) -> Run | None:
    """The first, if one and the same thing ends every run before the robot has done anything."""
    endings = Ending.ERROR, Ending.ENDLESS
    failed = [run for run in runs if run and not run.actions and run.ending in endings]
    is_same = len(failed) == len(runs) and len({(run.line, run.advice) for run in failed}) == 1
    return failed[0] if is_same else None


def ending_of(run: Run, program: Program) -> Failure:
    notes = tuple(Failure(happened=text, place=place_in(program, line)) for line, text in run.notes)
    return Failure(happened=run.advice, place=place_in(program, run.line_to_blame), notes=notes)


def watchable(ending: Failure, program: Program, *options: str) -> Failure:
    """With the command that shows the run again."""
    # A name with a space or a symbol in it is not safe to paste into every shell.
    is_plain = program.name.replace(".", "").replace("-", "").isidentifier()
    command = "robot", "run", program.name if is_plain else "YOUR_FILE", *options
    return replace(ending, expected="the robot grabs the flag", command=command)
