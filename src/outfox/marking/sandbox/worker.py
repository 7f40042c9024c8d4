"""A process that runs one job after another, each in a fresh instance. See `workers`.

A thread would do, but each call out of an instance would then wait for the judges to let go of
Python's lock. Also, whatever ends this process ends no more than one program's check.
"""

import math
import mmap
import os
import pickle
import queue
import signal
import sys
import threading
import time
import warnings
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, NoReturn

from outfox import limits
from outfox.marking.sandbox import engine
from outfox.marking.sandbox.instance import (
    Fuel,
    Image,
    Instance,
    OutOfFuel,
    OutOfTotalFuel,
    Trapped,
    Unsupported,
)

_ENDINGS = {
    OutOfFuel: "no fuel",
    OutOfTotalFuel: "no fuel at all",
    Unsupported: "unsupported",
    Trapped: "trapped",
}
_IS_WANTED, _DEADLINE = range(2)


class _Worker:
    def __init__(self, image: Image, to_parent: IO[bytes], patience: float) -> None:
        self._image, self._to_parent, self._patience = image, to_parent, patience
        self._orders: queue.SimpleQueue[tuple[str, bytes, int, int]] = queue.SimpleQueue()
        self._loaded: dict[str, Instance] = {}  # by their jobs; none has met a program
        self._shared = memoryview(mmap.mmap(-1, 16)).cast("d")  # with copies of this process
        self._shared[_DEADLINE] = math.inf

    def listen(self, from_parent: IO[bytes]) -> None:
        """An order is a job, or None to give up the one under way. They end with the parent."""
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                order = pickle.load(from_parent)
                self._shared[_IS_WANTED] = float(order is not None)
                if order:
                    self._orders.put(order)

    def watch_clock(self) -> None:
        while time.monotonic() < self._shared[_DEADLINE]:
            time.sleep(min(1, self._patience))
        _quit()

    def work(self) -> None:
        try:
            while True:
                job, task, *fuel = self._orders.get()
                self._run(job, task, Fuel(*fuel))
        except BaseException as error:
            print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)
        finally:
            _quit()

    def _run(self, job: str, task: bytes, fuel: Fuel) -> None:
        """A job's imports take a third of its time. On Linux a fork copies them instead."""
        if sys.platform == "linux":
            instance = self._loaded.get(job) or self._load(job)
            if (copy := os.fork()) == 0:
                self._run_in(instance, task, fuel)
                os._exit(0)
            if os.waitpid(copy, 0)[1]:
                _quit()
        else:
            with closing(Instance(self._image)) as instance:
                self._run_in(instance, task, fuel)

    def _load(self, job: str) -> Instance:
        instance = Instance(self._image)
        try:
            instance.load(job)
        except Trapped:
            return Instance(self._image)  # which will meet the same error, and report it
        return self._loaded.setdefault(job, instance)

    def _run_in(self, instance: Instance, task: bytes, fuel: Fuel) -> None:
        try:
            ending = "returned", instance.run(task, fuel, self)[:1_000]
        except Trapped as trap:
            ending = _ENDINGS[type(trap)], str(trap)
        self._shared[_DEADLINE] = math.inf
        pickle.dump(ending, self._to_parent)
        self._to_parent.flush()

    def begin_run(self) -> None:
        if not self._shared[_IS_WANTED]:
            raise Trapped("The judges have heard enough.")
        self._shared[_DEADLINE] = math.inf
        self._to_parent.flush()  # once a run: to wake the parent costs more than a message does
        self._shared[_DEADLINE] = time.monotonic() + self._patience

    def hear(self, message: str) -> None:
        left = self._shared[_DEADLINE] - time.monotonic()
        self._shared[_DEADLINE] = math.inf  # a wait for the parent is not the program's doing
        pickle.dump(("message", message), self._to_parent)
        self._shared[_DEADLINE] = time.monotonic() + left


def _quit() -> NoReturn:
    if sys.platform == "linux":
        os.killpg(0, signal.SIGKILL)  # this process began its own group, for itself and its copy
    os._exit(1)


def main() -> None:
    warnings.simplefilter("ignore")  # nobody reads standard error until this process has ended
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null_device = os.open(os.devnull, os.O_RDWR)
    for descriptor in 0, 1:  # on Windows, a wait on standard input would hold up imports
        os.dup2(null_device, descriptor)
    try:
        worker = _Worker(Image(Path(sys.argv[1])), to_parent, float(sys.argv[2]))
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error}")
    threading.Thread(target=worker.watch_clock, daemon=True).start()
    threading.stack_size(engine.STACK_BYTES + 16 * limits.MB)
    threading.Thread(target=worker.work, daemon=True).start()
    worker.listen(from_parent)
    _quit()


if __name__ == "__main__":
    main()
