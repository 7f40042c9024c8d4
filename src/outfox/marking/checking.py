"""Checks one program in a child process, inside a sandbox."""

from functools import partial

from outfox.exercises import judging
from outfox.exercises.exercise import Exercise
from outfox.exercises.results import Result
from outfox.exercises.student_files import StudentFiles
from outfox.marking.sandbox.isolation import Sandbox
from outfox.runner.process.parent import Child

# Counts end nearly every endless run in a fraction of this, so it can be generous.
RUN_TIMEOUT = 4.0


def check(
    exercise: Exercise,
    work: StudentFiles,
    sandbox: Sandbox | None = None,
    run_timeout: float = RUN_TIMEOUT,
) -> Result:
    with (sandbox or Sandbox()).confine(work, run_timeout) as (program, confinement):
        return judging.check(exercise, program, partial(Child, confinement=confinement))
