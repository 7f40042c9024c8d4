"""Checks a learner's own program, in a child process. A class's programs run in the `sandbox`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from outfox.exercises import judging
from outfox.exercises.exercise import Exercise
from outfox.exercises.results import Result
from outfox.exercises.student_files import StudentFiles
from outfox.marking.sandbox import audit_hook
from outfox.runner.process.parent import Child, Confinement
from outfox.runner.program import Program

if TYPE_CHECKING:
    from outfox.exercises.suspects import Suspect

# Counts end nearly every endless run in a fraction of this, so it can be generous.
RUN_TIMEOUT = 4.0

_TOTAL_TIMEOUT_FACTOR = 20  # for a program that is slow in every one of thousands of runs


def check(exercise: Exercise, work: StudentFiles, run_timeout: float = RUN_TIMEOUT) -> Result:
    with confined(work, run_timeout) as (program, confinement):
        return judging.check(exercise, program, partial(Child, confinement=confinement))


def find(
    exercise: Exercise,
    work: StudentFiles,
    on_result: Callable[[Result], None],
    on_progress: Callable[[float], None],
) -> "tuple[Result, list[Suspect]]":
    with confined(work, RUN_TIMEOUT) as (program, confinement):
        connect = partial(Child, confinement=confinement)
        return judging.find(exercise, program, connect, on_result, on_progress)


@contextmanager
def confined(work: StudentFiles, run_timeout: float) -> Iterator[tuple[Program, Confinement]]:
    """Put the files in a temporary folder, and say how to run them there."""
    with work.unpacked() as program:
        assert program.folder
        confinement = Confinement(
            program.folder,
            audit_hook.environment(program.folder),
            run_timeout=run_timeout,
            total_timeout=run_timeout * _TOTAL_TIMEOUT_FACTOR,
            prepare=f"{audit_hook.__name__}:install",
        )
        yield program, confinement
