"""The child's side of `parent.Child`: sets its own limits, runs the job and reports back."""

import faulthandler
import gc
import json
import os
import pickle
import sys
import time
from contextlib import suppress
from importlib import import_module
from typing import IO, cast

from outfox.runner.connection import Place, Setup, function_named
from outfox.runner.messages import encoded
from outfox.runner.process.system_limits import limit_this_process

_WATCHDOG_STEP = 0.05  # seconds; setting it more often than this would cost more than the runs
_exit = os._exit  # the guard replaces os._exit for the learner's program


class _Pipe:
    """A job's `Link` to the parent."""

    def __init__(self, pipe: IO[bytes], run_timeout: float) -> None:
        self._pipe = pipe
        self._run_timeout = run_timeout
        self._watchdog_set = float("-inf")
        self._pid = os.getpid()

    def send(self, report: object) -> None:
        self._write_line(f'["message", {encoded(report)}]')

    def restart_watchdog(self) -> None:
        now = time.monotonic()
        if now - self._watchdog_set < _WATCHDOG_STEP:
            return
        self._watchdog_set = now
        self.write("watchdog")
        # This timer is a C thread, so it fires even while Python is busy in one long operation.
        with suppress(RuntimeError):  # no memory left for a thread: the parent's watchdog remains
            faulthandler.dump_traceback_later(self._run_timeout, exit=True, file=self._pipe)

    def write(self, *fields: object) -> None:
        self._write_line(json.dumps(fields))

    def _write_line(self, line: str) -> None:
        if os.getpid() != self._pid:
            _exit(0)  # a copy that the program forked must not answer too
        self._pipe.write(line.encode() + b"\n")
        self._pipe.flush()


def main(modules: list[str]) -> None:
    for module in modules:  # while the parent is busy with its own
        import_module(module)
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    setup, place = cast(tuple[Setup, Place], pickle.load(from_parent))
    link = _Pipe(to_parent, setup.run_timeout)
    try:
        null_device = os.open(os.devnull, os.O_RDWR)
        no_input, unused = os.pipe()  # Windows would take its null device for a terminal
        os.close(unused)
        for descriptor, file in enumerate((no_input, null_device, null_device)):
            os.dup2(file, descriptor)
        faulthandler.enable(to_parent)
        _go_to(place)
        job, program = function_named(setup.job), setup.program
        gc.freeze()  # all that is loaded by now stays, so the collector need not look at it
        gc.enable()
        limit_this_process()
        _die_with_parent(from_parent.fileno())
        if setup.prepare:
            function_named(setup.prepare)(program)
        job(program, setup.request, link)
        link.write("done")
    except MemoryError:
        link.write("no memory")  # the program took it, and left none to report with
    except BaseException as error:
        link.write("fault", repr(error))
    finally:
        _exit(0)  # without waiting for the program's threads or exit handlers


def _go_to(place: Place) -> None:
    if place.folder:
        os.chdir(place.folder)
    if place.environment is not None:
        os.environ.clear()
        os.environ.update(place.environment)


def _die_with_parent(pipe: int) -> None:
    """The parent holds this pipe open, so its end means that the parent was killed."""
    if sys.platform == "win32":
        return  # a thread that waits on a pipe there can block imports; the watchdog ends us
    import _thread
    import signal

    def wait() -> None:
        with suppress(OSError):
            os.read(pipe, 1)
            os.killpg(0, signal.SIGKILL)

    _thread.start_new_thread(wait, ())
