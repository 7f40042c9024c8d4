"""Runs a teacher's answer.py and inputs.py, confined as a learner's own program is."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from outfox.exercises.student_files import StudentFiles
from outfox.runner.connection import Connect
from outfox.runner.program import Program

_TIMEOUT = 30.0  # seconds, in which hypothesis must also draw a check's cases


@contextmanager
def started(files: StudentFiles, hash_seed: int) -> Iterator[tuple[Program, Connect]]:
    from outfox.marking.checking import confined
    from outfox.runner.process.parent import Child

    with confined(files, _TIMEOUT) as (program, confinement):
        environment = {**(confinement.environment or {}), "PYTHONHASHSEED": str(hash_seed)}
        yield program, partial(Child, confinement=replace(confinement, environment=environment))
