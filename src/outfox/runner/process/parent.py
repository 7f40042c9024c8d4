"""Runs a job in a child process that cannot outlive it, and hands over the job's messages."""

import json
import math
import os
import pickle
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import IO

from outfox import limits
from outfox.runner.connection import Place, Setup
from outfox.runner.guard import halts
from outfox.runner.messages import Message, decoder
from outfox.runner.process import starting
from outfox.runner.program import Program

RUN_TIMEOUT = 1.5  # seconds: with Python's start, an endless run is reported within 2
CTRL_C_INTERVAL = 0.2  # seconds for one wait: Windows lets Ctrl-C through only between waits
_START_TIMEOUT = 120  # seconds; only our own code runs before the watchdog is first set
_GRACE = 1.0  # the child's own watchdog goes first, because it can name the line
_MEMORY_INTERVAL = 0.1  # seconds between looks, where we have to look
_LONGEST_MESSAGE = 16 * limits.MB
_MOST_UNREAD_BYTES = 32 * limits.MB

_STACK_LINE = re.compile(r'\s*File "(.*)", line (\d+) in ')


class RunnerError(RuntimeError):
    """The child failed in outfox's own code, so the learner is not to blame."""


@dataclass(frozen=True)
class Confinement:
    """Where and how a child runs. By default, as the user would run it themselves."""

    folder: str | None = None
    environment: Mapping[str, str] | None = None
    run_timeout: float = RUN_TIMEOUT  # seconds for each run
    total_timeout: float = math.inf  # seconds for all of the child's runs together
    prepare: str | None = None  # a "module:function" that gets the Program before the job does

    def setup(self, job: str, program: Program, request: object) -> tuple[Setup, Place]:
        environment = None if self.environment is None else starting.for_program(self.environment)
        place = Place(self.folder, environment)
        return Setup(job, program, request, self.run_timeout, self.prepare), place


class Child:
    """`with Child("module:function", program, request) as child: for message in child: ...`

    The function gets the program, the request and a `Link`. If the process ended before
    the function returned, `failure` then says why, for `explain`. The learner's code shares the
    child's process, so a message is a claim: check it before you trust it.
    """

    def __init__(
        self,
        job: str,
        program: Program,
        request: object,
        confinement: Confinement | None = None,
    ) -> None:
        self.failure: BaseException | None = None
        self._program = program
        self._confinement = confinement or Confinement()
        bare = replace(program)  # without the tree that it may have cached
        self._setup = pickle.dumps(self._confinement.setup(job, bare, request))
        self._lines: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()
        self._bytes_read = self._bytes_taken = 0
        self._other_output: list[str] = []
        self._started = self._took_the_memory = False
        self._ended = threading.Event()
        self._arrival = 0.0  # of the latest line: time that it waited for us is not the child's

    def __enter__(self) -> "Child":
        self._process = starting.python(self._confinement.environment)
        pipes = self._process.stdin, self._process.stdout
        threading.Thread(target=self._exchange, args=pipes, daemon=True).start()
        if sys.platform == "darwin":
            threading.Thread(target=self._watch_memory, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._ended.set()
        self._kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    def __iter__(self) -> Iterator[Message]:
        decoder()  # loaded while the child starts
        deadline, final_deadline = time.monotonic() + _START_TIMEOUT, math.inf
        while line := self._next_line(deadline):
            match _parsed(line):
                case ["message", dict(message)]:
                    yield message
                case ["watchdog"]:
                    self._started = True
                    final_deadline = min(
                        final_deadline, self._arrival + self._confinement.total_timeout
                    )
                    deadline = min(
                        self._arrival + self._confinement.run_timeout + _GRACE, final_deadline
                    )
                case ["done"]:
                    return
                case ["no memory"]:
                    self.failure = MemoryError()
                    return
                case ["fault", str(report)]:
                    raise RunnerError(report)
                case _ if len(self._other_output) < 200:
                    self._other_output.append(line[:1000].decode(errors="replace"))
        if self._took_the_memory:
            self.failure = MemoryError()
        elif not self._started:
            output = "".join(self._other_output[-5:])
            raise RunnerError(f"Python did not start: {output}")
        if isinstance(self.failure, halts.Stuck) and deadline == final_deadline:
            self.failure = halts.OutOfTotalTime()
        self.failure = self.failure or self._cause_of_death()

    def _exchange(self, to_child: IO[bytes], from_child: IO[bytes]) -> None:
        """Keep the pipe drained, so that a slow reader never makes the child look stuck."""
        with suppress(OSError, ValueError):
            to_child.write(self._setup)
            to_child.flush()
        with from_child:
            while self._bytes_read - self._bytes_taken < _MOST_UNREAD_BYTES and (
                line := from_child.readline(_LONGEST_MESSAGE)
            ):
                self._bytes_read += len(line)
                self._lines.put((time.monotonic(), line))
        self._lines.put((0, b""))

    def _next_line(self, deadline: float) -> bytes:
        while time.monotonic() < deadline or not self._lines.empty():
            with suppress(queue.Empty):
                self._arrival, line = self._lines.get(timeout=CTRL_C_INTERVAL)
                self._bytes_taken += len(line)
                if self._arrival > deadline:
                    break
                return line
        self.failure = halts.Stuck(None)
        return b""

    def _watch_memory(self) -> None:
        """macOS accepts a limit on memory, but does not enforce it."""
        while not self._ended.wait(_MEMORY_INTERVAL):
            if memory_of(self._process.pid) > limits.PROGRAM_MEMORY_BYTES:
                self._took_the_memory = True
                self._kill()
                return

    def _kill(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()  # on Windows its job object takes the rest along

    def _cause_of_death(self) -> halts.Halt:
        """faulthandler's output lists the child's stack, innermost call first."""
        name = self._program.name.encode("ascii", "backslashreplace").decode()
        places = filter(None, map(_STACK_LINE.match, self._other_output))
        line = next((int(place[2]) for place in places if place[1] == name), None)
        timed_out = any("Timeout (" in text for text in self._other_output)
        return halts.Stuck(line) if timed_out else halts.Died(line)


def memory_of(pid: int) -> int:
    """The bytes that a process holds, as `ps` tells."""
    answer = subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], capture_output=True, check=False)
    return 1024 * int(answer.stdout.strip() or 0)


def _parsed(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
