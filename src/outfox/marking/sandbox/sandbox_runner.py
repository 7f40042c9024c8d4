"""Runs a class's programs in the sandbox, several at a time."""

import os
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain
from pathlib import Path

from outfox.errors import InputError
from outfox.exercises import judging
from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure
from outfox.exercises.results import Check, Result
from outfox.exercises.student_files import StudentFiles
from outfox.marking.runner import Programs, Results, checked
from outfox.marking.sandbox import image, missing_modules, tampering
from outfox.marking.sandbox.packing import JobError
from outfox.marking.sandbox.workers import Limits, Spoilt, Workers
from outfox.runner.connection import RunningJob
from outfox.runner.process.parent import CTRL_C_INTERVAL
from outfox.runner.program import Program

_MOST_JOBS = 8  # this process replays every run, and cannot keep more workers busy

_SELF_TEST = "outfox.marking.sandbox.inside:self_test"

_WILL_NOT_START = (
    "The sandbox does not start here, so no program was run. To have it built again, delete this "
    "folder. The cause was: {cause}"
)
_UPSET = Failure(
    cause="The checking broke down while this program ran, though it works on the model answer. "
    "The program may have changed Python's or outfox's own objects.",
    advice="A teacher must read the program.",
)

_Finished = tuple[str, Result]


@dataclass
class SandboxRunner:
    jobs: int | None = None  # by default, one a core
    on_build: image.OnBuild = lambda sentence: None
    cache: Path = field(default_factory=image.default_cache)
    limits: Limits = field(default_factory=Limits)

    protection = "a WebAssembly sandbox (no network, none of your files, no other submission)"

    def __post_init__(self) -> None:
        image.tool_versions()  # so that a teacher hears of a missing one before anything is done

    def check_all(self, exercise: Exercise, programs: Programs) -> Results:
        programs = iter(programs)
        if (first := next(programs, None)) is None:
            return
        with self.started() as workers:
            check = partial(checked, _Checker(workers, exercise).check, exercise)
            yield from _in_parallel(check, chain([first], programs), self.jobs or _cores())

    def started(self) -> Workers:
        """Once a job has been seen to work, so that no program is blamed for this computer."""
        image_file = image.ready(self.cache, self.on_build)
        workers = Workers(image_file, self.limits)
        try:
            with workers.connect(_SELF_TEST, Program("", ""), None) as job:
                if not list(job):
                    raise JobError(repr(job.failure))
        except (JobError, Spoilt, OSError) as error:
            workers.__exit__()
            raise InputError(_WILL_NOT_START.format(cause=error), str(image_file.parent)) from error
        return workers


class _Checker:
    def __init__(self, workers: Workers, exercise: Exercise) -> None:
        self._workers = workers
        model = StudentFiles(exercise.program_name, exercise.model_answer())
        self._is_ours = cache(lambda: self._judged(exercise, model).has_our_fault)

    def check(self, exercise: Exercise, work: StudentFiles) -> Result:
        result = self._judged(exercise, work)
        checks = result.checks
        # A program shares the probe's Python, so it can make the probe or a judge go wrong.
        if result.has_our_fault and tampering.is_possible(work) and not self._is_ours():
            checks = tuple(map(_not_our_fault, checks))
        return missing_modules.allowed_for(replace(result, checks=checks), work)

    def _judged(self, exercise: Exercise, work: StudentFiles) -> Result:
        """Only the computer's own stops are `timed_out` here. A lack of fuel would come again."""
        is_spoilt = False

        @contextmanager
        def connect(job: str, program: Program, request: object) -> Iterator[RunningJob]:
            nonlocal is_spoilt
            if is_spoilt:
                raise Spoilt
            try:
                with self._workers.connect(job, program, request) as running:
                    yield running
            except (Spoilt, OSError):
                is_spoilt = True
                raise

        with suppress(OSError), work.unpacked() as program:  # the disk may be full
            result = judging.check(exercise, program, connect)
            if not is_spoilt:
                return replace(result, timed_out=False)
        return replace(judging.undecided(exercise, Spoilt().failure), timed_out=True)


def _not_our_fault(check: Check) -> Check:
    return replace(check, failure=_UPSET) if check.failure and check.failure.our_fault else check


def _in_parallel(
    check: Callable[[StudentFiles], Result], programs: Programs, jobs: int
) -> Iterator[_Finished]:
    """Results as they finish, with only `jobs` programs in memory at a time.

    Unlike a pool's, these threads do not hold up Ctrl-C.
    """
    finished: queue.SimpleQueue[_Finished] = queue.SimpleQueue()

    def run(label: str, work: StudentFiles) -> None:
        finished.put((label, check(work)))

    def next_finished() -> _Finished:
        while True:
            with suppress(queue.Empty):
                return finished.get(timeout=CTRL_C_INTERVAL)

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
