"""Gives a check in the page's one process what the command line gets from a child process."""

import ast
import builtins
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Any

from outfox.marking.sandbox.audit_hook import Hook, hook_for
from outfox.runner.connection import Connect, InProcess
from outfox.runner.guard import counters, halts
from outfox.runner.guard.leftovers import Leftovers
from outfox.runner.guard.randomness import words_in
from outfox.runner.messages import Message
from outfox.runner.program import Program
from outfox.web.bridge import Json

Tell = Callable[[str], None]  # hears {"job": n}, with a "message" if the job has sent one

_PULSE_SECONDS = 0.1
_DEATHS = {"stuck": halts.Stuck, "died": halts.Died}
_clock = time.monotonic  # a probe may put a stand-in there


def connecting(tell: Tell, lost: Sequence[Json]) -> Connect:
    """A job that never ends takes its worker with it, so the page keeps what each job has sent.

    The page then asks again, with that job among the `lost`: its "job", "messages" and "death".
    """
    numbers, by_number = count(), {each["job"]: each for each in lost}

    def connect(job: str, program: Program, request: object) -> InProcess:
        number = next(numbers)
        return _Confined(job, program, request, number, tell, by_number.get(number))

    return connect


class _Confined(InProcess):
    def __init__(
        self,
        job: str,
        program: Program,
        request: object,
        number: int,
        tell: Tell,
        lost: Json | None,
    ) -> None:
        super().__init__(job, program, request)
        self._number, self._tell, self._lost = number, tell, lost
        self._last_pulse = float("-inf")

    def __iter__(self) -> Iterator[Message]:
        if self._lost:
            yield from self._lost["messages"]
            self.failure = _DEATHS[self._lost["death"]](None)
            return
        yield from super().__iter__()

    def _run(self) -> None:
        self.restart_watchdog()
        with undone_afterwards(self._program), _at_home(self._program), _audited(self._program):
            super()._run()

    def send(self, report: object) -> None:
        super().send(report)
        self._tell(json.dumps({"job": self._number, "message": self._messages[-1]}))

    def restart_watchdog(self) -> None:
        if _clock() - self._last_pulse > _PULSE_SECONDS:
            self._last_pulse = _clock()
            self._tell(json.dumps({"job": self._number}))


@contextmanager
def undone_afterwards(program: Program) -> Iterator[None]:
    """Our own code runs next, and must not meet a mistake such as `random.choice = word`."""
    tree, leftovers = counters.tree_or_empty(program), Leftovers()
    leftovers.add_names(words_in(tree))
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import))
    for name in {alias.name for node in imports for alias in node.names}:
        if name in sys.modules and name != "sys":  # the guard looks after that one
            leftovers.watch(sys.modules[name])
    leftovers.watch(builtins)
    try:
        yield
    finally:
        leftovers.undo()


@contextmanager
def _at_home(program: Program) -> Iterator[None]:
    """Its home and its temporary files are in its own folder, the one place that it may write."""
    environment, temporary = dict(os.environ), tempfile.tempdir
    os.environ["HOME"] = tempfile.tempdir = program.folder or ""
    try:
        yield
    finally:
        tempfile.tempdir = temporary
        os.environ.clear()
        os.environ.update(environment)


@contextmanager
def _audited(program: Program) -> Iterator[None]:
    hooks = _hooks()
    hooks.append(hook_for(program))
    try:
        yield
    finally:
        hooks.pop()


@cache
def _hooks() -> list[Hook]:
    """Python cannot remove an audit hook, so there is one that calls those in this list."""
    hooks: list[Hook] = []

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        for hook in hooks:
            hook(event, arguments)

    sys.addaudithook(audit)
    return hooks
