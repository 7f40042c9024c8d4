"""What it takes to read a teacher's folder. The page and an autograder have none, so run none."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from outfox.exercises.student_files import StudentFiles
from outfox.runner.connection import Connect
from outfox.runner.program import Program


class TeachersComputer(NamedTuple):
    # Confines some files as a student's are. The number decides the order of sets.
    started: Callable[[StudentFiles, int], AbstractContextManager[tuple[Program, Connect]]]
    tell: Callable[[str], None]
