"""How a job that runs beside a learner's code is connected to whoever reads its messages.

A job is a function of a `Program`, a request and a `Link`, named as "module:function". It runs in
a `process.parent.Child`, or `InProcess` where there are no processes, as in a browser.

The request is ours, so it is pickled, and may be any dataclass. What comes back has been beside
the learner's code, so it is only ever JSON: see `messages`.
"""

import json
import os
import pickle
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol

from outfox.runner.messages import Message, encoded
from outfox.runner.program import Program


class Link(Protocol):
    """The job's end of a connection."""

    def send(self, report: object) -> None: ...

    def restart_watchdog(self) -> None:
        """Call this before each run of the learner's code. A run that outlasts it is killed."""


class RunningJob(Protocol):
    """The reader's end. The learner's code ran beside the job, so a message is only a claim."""

    @property
    def failure(self) -> BaseException | None:
        """What ended the job before it had returned."""

    def __iter__(self) -> Iterator[Message]: ...


Connect = Callable[[str, Program, object], AbstractContextManager[RunningJob]]


class Setup(NamedTuple):
    """What a child process is sent."""

    job: str
    program: Program
    request: object
    run_timeout: float
    prepare: str | None


class Place(NamedTuple):
    """Where a child process goes, since it may have started before this was known."""

    folder: str | None
    environment: Mapping[str, str] | None


class InProcess:
    """Runs a job here, in the program's folder. Only the limits that can be counted hold."""

    failure: BaseException | None = None

    def __init__(self, job: str, program: Program, request: object) -> None:
        self._job = function_named(job)
        self._program = program
        self._request = pickle.loads(pickle.dumps(request))  # a copy, as a child would get
        self._messages: list[Message] = []

    def __enter__(self) -> "InProcess":
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> Iterator[Message]:
        try:
            self._run()
        except Exception:
            yield from self._messages  # as from a child, what was sent before a fault stands
            raise
        yield from self._messages

    def _run(self) -> None:
        home = Path.cwd()
        os.chdir(self._program.folder or home)
        try:
            self._job(self._program, self._request, self)
        finally:
            os.chdir(home)

    def send(self, report: object) -> None:
        self._messages.append(json.loads(encoded(report)))

    def restart_watchdog(self) -> None:
        pass


def function_named(name: str) -> Callable[..., object]:
    module, _, function = name.partition(":")
    found: Callable[..., object] = getattr(import_module(module), function)
    return found
