"""A learner's threads keep to the program's clock, and end with the run that started them.

Where Python has no threads, each runs when the program first waits for it.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import ModuleType
from typing import TYPE_CHECKING, Any

from outfox.runner.guard import halts

if TYPE_CHECKING:
    from threading import Condition, Thread

_HAS_THREADS = sys.platform not in ("wasi", "emscripten")
_GLANCE = 0.001  # seconds between a sleeping thread's looks at the clock
_STACK_BYTES = 2**21  # each counts against the program's memory
_sleep = time.sleep


class Threads:
    def __init__(self, is_learners_call: Callable[[], bool]) -> None:
        self._is_learners_call = is_learners_call
        self._started: list[Thread] = []  # in this run
        self._awaited: set[Thread] = set()
        self._sleepers: set[Thread] = set()
        self._waiting: list[Thread] = []  # for their turn, where there are no threads
        self._depth = 0  # how many of those are in their turn now

    def stand_ins(self, threading: ModuleType) -> Iterator[tuple[object, str, object]]:
        real_start, real_join = threading.Thread.start, threading.Thread.join
        real_hook = threading.excepthook

        def start(thread: "Thread") -> None:
            is_learners = self._is_learners_call()
            if is_learners:
                self._started.append(thread)
            if _HAS_THREADS:
                usual = threading.stack_size(_STACK_BYTES)
                real_start(thread)
                threading.stack_size(usual)
            elif is_learners:
                self._waiting.append(thread)
            else:
                raise _no_threads()

        def join(thread: "Thread", timeout: float | None = None) -> None:
            if timeout is None:
                self._awaited.add(thread)
            if _HAS_THREADS:
                real_join(thread, timeout)
            elif thread in self._waiting and not _is_timer(thread):
                self._run(thread)

        def excepthook(failure: Any) -> None:
            if not issubclass(failure.exc_type, halts.Halt | SystemExit):
                real_hook(failure)

        yield threading.Thread, "start", start
        yield threading.Thread, "join", join
        yield threading, "excepthook", excepthook
        if not _HAS_THREADS:
            yield threading.Thread, "is_alive", lambda thread: self._is_alive(thread)
            yield threading.Condition, "wait", lambda *call, **named: self._wait(*call, **named)

    def pause(self, is_over: Callable[[], bool]) -> bool:
        """Whether this is a thread whose pause has to be waited out, which it then has been."""
        if not (threading := sys.modules.get("threading")) or not _HAS_THREADS:
            return False
        thread = threading.current_thread()
        if thread not in self._started:
            if any(each.is_alive() for each in self._started):
                _sleep(_GLANCE)  # their turn
            return False
        self._sleepers.add(thread)
        while thread in self._started and thread not in self._awaited and not is_over():
            _sleep(_GLANCE)
        self._sleepers.discard(thread)
        if thread not in self._started:
            raise SystemExit
        return thread not in self._awaited

    def finish(self) -> None:
        """As Python does when a program ends."""
        for thread in self._started:
            if not thread.daemon and not _is_timer(thread):
                thread.join()

    def abandon(self) -> None:
        if not self._started:
            return
        for timer in filter(_is_timer, self._started):
            timer.cancel()  # type: ignore[attr-defined]
        sleepers = list(self._sleepers)
        self._started, self._awaited, self._waiting = [], set(), []
        for thread in sleepers:
            thread.join(100 * _GLANCE)

    def _run(self, thread: "Thread") -> None:
        self._waiting.remove(thread)
        self._depth += 1
        try:
            with suppress(SystemExit):
                thread.run()
        finally:
            self._depth -= 1

    def _is_alive(self, thread: "Thread") -> bool:
        if thread in self._waiting and not thread.daemon:
            thread.join()
        return thread in self._waiting

    def _wait(self, condition: "Condition", timeout: float | None = None) -> bool:
        """Queues and events wait with this."""
        if thread := next((each for each in self._waiting if not _is_timer(each)), None):
            condition.release()
            try:
                self._run(thread)
            finally:
                condition.acquire()
        elif timeout is None:
            raise SystemExit if self._depth else _no_threads()
        return thread is not None


def _is_timer(thread: "Thread") -> bool:
    return isinstance(thread, sys.modules["threading"].Timer)


def _no_threads() -> RuntimeError:
    return RuntimeError("can't start new thread")
