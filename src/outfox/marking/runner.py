"""The way to run students' programs, which is handed to marking by whoever calls it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from outfox.exercises import judging
from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import why_undecided
from outfox.exercises.results import Result
from outfox.exercises.student_files import StudentFiles

Programs = Iterable[tuple[str, StudentFiles]]  # each with its student's label
Results = Iterator[tuple[str, Result]]


class Runner(Protocol):
    @property
    def protection(self) -> str:
        """What keeps a program from the teacher's files. It is stored with each mark."""

    def check_all(self, exercise: Exercise, programs: Programs) -> Results:
        """A result for each, in any order. Take few at a time: a class may not fit in memory."""


class InProcessRunner:
    """One program after another, with no threads, child processes or clock."""

    protection = "none (the programs run inside the marker)"

    def check_all(self, exercise: Exercise, programs: Programs) -> Results:
        for label, work in programs:
            yield label, checked(judging.check_in_process, exercise, work)


def checked(
    check: Callable[[Exercise, StudentFiles], Result], exercise: Exercise, work: StudentFiles
) -> Result:
    """A fault of ours leaves this program's points undecided, and does not stop the class."""
    try:
        return check(exercise, work)
    except Exception as error:
        return judging.undecided(exercise, why_undecided(error))
