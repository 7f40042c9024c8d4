"""Runs a class's programs in child processes, several at a time, in the best sandbox there is."""

import os
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from outfox.exercises.exercise import Exercise
from outfox.exercises.results import Result
from outfox.exercises.student_files import StudentFiles
from outfox.marking import checking
from outfox.marking.runner import Programs, Results, checked
from outfox.marking.sandbox.isolation import Sandbox, best_sandbox
from outfox.runner.process import parent

_MOST_JOBS = 8  # this process replays every run, and cannot keep more children busy

_Finished = tuple[str, StudentFiles, Result]


@dataclass
class ChildRunner:
    private: Sequence[Path]  # what no program may see
    jobs: int | None = None  # by default, one a core
    first_timeout: float = parent.RUN_TIMEOUT

    @cached_property
    def _sandbox(self) -> Sandbox:
        """Chosen on first use, since it can hide only the folders that exist by then."""
        return best_sandbox(self.private)

    @property
    def protection(self) -> str:
        return self._sandbox.protection

    @property
    def warning(self) -> str:
        return self._sandbox.warning

    def check_all(self, exercise: Exercise, programs: Programs) -> Results:
        """What the clock stops is tried again at the end, alone and with more time."""
        check = partial(checking.check, sandbox=self._sandbox)
        hurried = partial(checked, partial(check, run_timeout=self.first_timeout), exercise)
        timed_out = []
        for label, work, result in _in_parallel(hurried, programs, self.jobs or _cores()):
            if result.timed_out:
                timed_out.append((label, work))
            else:
                yield label, result
        for label, work in timed_out:
            yield label, checked(check, exercise, work)


def _in_parallel(
    check: Callable[[StudentFiles], Result], programs: Programs, jobs: int
) -> Iterator[_Finished]:
    """Results as they finish, with only `jobs` programs in memory at a time.

    These threads only wait for child processes. Unlike a pool's they do not hold up Ctrl-C, and
    each child dies with this process.
    """
    finished: queue.SimpleQueue[_Finished] = queue.SimpleQueue()

    def run(label: str, work: StudentFiles) -> None:
        finished.put((label, work, check(work)))

    def next_finished() -> _Finished:
        while True:
            with suppress(queue.Empty):
                return finished.get(timeout=parent.CTRL_C_INTERVAL)

    running = 0
    for program in programs:
        if running == jobs:
            yield next_finished()
            running -= 1
        threading.Thread(target=run, args=program, daemon=True).start()
        running += 1
    for _ in range(running):
        yield next_finished()


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_JOBS)
