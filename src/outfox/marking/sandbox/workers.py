"""The sandbox's `Connect`: hands each job to an idle `worker`, and reads what comes back."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from outfox.exercises.failure import Failure, Undecided
from outfox.marking.sandbox import image, inside, packing
from outfox.runner.guard import halts
from outfox.runner.messages import Message
from outfox.runner.program import Program

_MOST_RUNS_OF_FUEL = 20  # for a program that is slow in every one of thousands of runs
_SPOILT = Failure(
    cause="This computer ended the check before it was over: it took minutes, or the memory or "
    "the disk ran out. That is not counted against the program.",
    advice="Mark it again, when the computer has less to do.",
)
_UNSUPPORTED = Failure(
    cause="The program uses a part of the operating system that outfox's sandbox does not have.",
    advice="A teacher must look at it.",
)


@dataclass(frozen=True)
class Limits:
    fuel: int = 10**11  # for each run: what plain Python does in the 4 seconds that `check` waits
    seconds: float = 300  # for each run, as a last guard: the fuel lasts about 15


class Spoilt(Undecided):
    """The computer ended a job: by the clock, a lack of memory, or a kill."""

    def __init__(self, last_words: str = "") -> None:
        super().__init__(_SPOILT)
        self.args = (last_words,)


class _Worker:
    def __init__(self, command: list[str]) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the marker, which then ends its workers
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def tell(self, order: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # `hear` finds out why
            pickle.dump(order, self._process.stdin)
            self._process.stdin.flush()

    def hear(self) -> tuple[str, str]:
        """The worker's own code pickles this. What a program wrote is only ever the text."""
        assert self._process.stdout and self._process.stderr
        try:
            kind, text = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            last_words = self._process.stderr.read().decode(errors="replace").strip()
            raise Spoilt(last_words or "Its process was ended.") from None
        return kind, text

    def end(self) -> None:
        if sys.platform != "win32" and self._process.returncode is None:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)


class _Job:
    def __init__(self, worker: _Worker) -> None:
        self.failure: BaseException | None = None
        self.spoilt: Spoilt | None = None
        self._worker = worker
        self._has_ended = False

    def __iter__(self) -> Iterator[Message]:
        while not self._has_ended:
            match self._next():
                case "message", text:
                    if (message := packing.message_in(text)) is not None:
                        yield message
                case "no fuel", _:
                    self.failure = halts.Stuck(None)
                case "no fuel at all", _:
                    self.failure = halts.OutOfTotalTime()
                case "trapped", _:
                    self.failure = halts.Died(None)
                case "unsupported", _:
                    raise Undecided(_UNSUPPORTED)
                case "returned", inside.NO_MEMORY:
                    self.failure = MemoryError()
                case "returned", text if text != inside.DONE:
                    raise packing.JobError(text)

    def finish(self) -> None:
        if not self._has_ended:
            self._worker.tell(None)
        while not self._has_ended:
            self._next()

    def _next(self) -> tuple[str, str]:
        self._has_ended = True
        try:
            kind, text = self._worker.hear()
        except Spoilt as spoilt:
            self.spoilt = spoilt
            raise
        self._has_ended = kind != "message"
        return kind, text


class Workers:
    """Starts as many as are needed at once. Use it in a `with`, from any number of threads."""

    def __init__(self, image_file: Path, limits: Limits) -> None:
        self._command = image.python_running("worker", image_file, limits.seconds)
        self._fuel = limits.fuel, limits.fuel * _MOST_RUNS_OF_FUEL
        self._idle: list[_Worker] = []
        self._all: set[_Worker] = set()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *error: object) -> None:
        while self._all:
            self._all.pop().end()

    @contextmanager
    def connect(self, job: str, program: Program, request: object) -> Iterator[_Job]:
        """Raises `Spoilt` at the end, even if whoever read the messages has caught it once."""
        task = packing.task(job, program, request)
        try:
            worker = self._idle.pop()
        except IndexError:
            self._all.add(worker := _Worker(self._command))
        worker.tell((job, task, *self._fuel))
        running = _Job(worker)
        try:
            yield running
        finally:
            with suppress(Spoilt):
                running.finish()
            if running.spoilt:
                self._all.discard(worker)
                worker.end()
                raise running.spoilt
            self._idle.append(worker)
