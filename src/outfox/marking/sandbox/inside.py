"""Inside the sandbox: lays out the program's files, runs the job, and says how it ended."""

import gc
import os
import pickle
import pkgutil
import sys
from binascii import a2b_base64
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol

from outfox.marking.sandbox import audit_hook
from outfox.runner import explain
from outfox.runner.connection import Link, function_named
from outfox.runner.messages import encoded
from outfox.runner.program import Program

FOLDER = "/work"
DONE, NO_MEMORY = "done", "no memory"  # any other ending is the text of an error in the job


class Host(Protocol):
    """See guest/world.wit."""

    def seal(self) -> None: ...

    def send(self, message: str) -> None: ...

    def refuel(self) -> None: ...


class Task(NamedTuple):
    job: str
    program: Program
    request: object
    files: Mapping[str, bytes]


class _Link:
    def __init__(self, host: Host) -> None:
        self._send = host.send
        self.restart_watchdog = host.refuel

    def send(self, report: object) -> None:
        self._send(encoded(report))


def load(host: Host, job: str) -> str:
    """For an instance that will be copied, so that no copy has to import anything."""
    function_named(job)
    for module in pkgutil.walk_packages(explain.__path__, f"{explain.__name__}."):
        import_module(module.name)
    gc.freeze()
    return DONE


def run(host: Host, pickled_task: str) -> str:
    try:
        task: Task = pickle.loads(a2b_base64(pickled_task))
        _furnish(task.files)
        job = function_named(task.job)
        _pass_for_linux()
        host.seal()
        audit_hook.install(task.program)
        job(task.program, task.request, _Link(host))
    except MemoryError:
        return NO_MEMORY  # the program took it, and left none to report with
    except BaseException as error:
        return f"{error!a:.300}"
    return DONE


def self_test(program: Program, request: object, link: Link) -> None:
    link.send({})


def _furnish(files: Mapping[str, bytes]) -> None:
    """With the program's files, and what Python has on every computer but lacks here."""
    os.chdir(FOLDER)
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    os.environ.update(audit_hook.environment(FOLDER))
    sys.executable = os.devnull  # `platform` reads it
    for name in "get_terminal_size", "getlogin", "system":
        vars(os).setdefault(name, None)  # the guard puts its stand-ins there
    readline = sys.modules["readline"] = type(sys)("readline")  # imported only for its effect
    vars(readline)["__getattr__"] = _line_editing


def _pass_for_linux() -> None:
    """A program that asks which system it is on knows only three. The guard has looked by now."""
    multiarch = vars(sys.implementation)["_multiarch"]
    os.environ["_PYTHON_SYSCONFIGDATA_NAME"] = f"_sysconfigdata__{sys.platform}_{multiarch}"
    vars(sys)["platform"] = "linux"
    vars(os)["uname"] = lambda: vars(os)["uname_result"](("Linux", "sandbox", "6", "6", "wasm32"))


def _line_editing(name: str) -> object:
    if name.startswith("_"):
        raise AttributeError(name)
    return lambda *settings: None
