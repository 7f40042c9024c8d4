"""Starts a child's Python, perhaps ahead of its job, so that its imports overlap the parent's.

It is used before the command line has loaded, so it imports next to nothing.
"""

import atexit
import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress

import outfox

# Imports this very outfox, and takes the current folder off the path before anything else loads.
_BOOTSTRAP = (
    "import sys; sys.path[:] = [sys.argv.pop(1), *filter(None, sys.path)]; "
    "import outfox; del sys.path[0]"
)
# Imports make no garbage, so the collector is off until they are done.
_CHILD = "import gc; gc.disable(); from outfox.runner.process.child import main; main(sys.argv[1:])"
_SETTINGS = {
    "PYTHONHASHSEED": "0",  # sets keep one order
    # Threads, and numpy for each core, would reserve memory that counts against the limit.
    "MALLOC_ARENA_MAX": "1",
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}
# For Python to start, and to find the libraries that the user has installed.
_NEEDED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "HOME", "APPDATA")
_ISOLATED = {"PYTHONUTF8": "1", "PYTHONBREAKPOINT": "0"}

Variables = Mapping[str, str]

_waiting: list[tuple[Variables, "subprocess.Popen[bytes]"]] = []


def python_running(code: str, *arguments: object) -> list[str]:
    """The command that runs a line of code with this outfox at hand."""
    package_folder = os.path.dirname(os.path.dirname(outfox.__file__))  # noqa: PTH120
    return [sys.executable, "-c", f"{_BOOTSTRAP}; {code}", package_folder, *map(str, arguments)]


def start_early(module: str, isolated: bool) -> None:
    """Have a Python ready for the next child, with this module loaded."""
    variables = _at_start({} if isolated else None)
    with suppress(OSError):  # the job's own try reports it
        _waiting.append((variables, _started(variables, [module])))
        atexit.register(_end_unused)


def python(environment: Variables | None) -> "subprocess.Popen[bytes]":
    """A Python that waits for its `Setup`. With an `environment`, it has none of the user's."""
    variables = _at_start(environment)
    if _waiting and _waiting[-1][0] == variables:
        return _waiting.pop()[1]
    return _started(variables, [])


def for_program(environment: Variables) -> Variables:
    """All the variables that a program with this environment of its own has."""
    return {**_at_start(environment), **environment}


def _at_start(environment: Variables | None) -> Variables:
    """Only Python's own variables must be there from the start. The child sets the others."""
    if environment is None:
        return {**os.environ, **_SETTINGS}
    needed = {name: os.environ[name] for name in _NEEDED if name in os.environ}
    pythons = {name: value for name, value in environment.items() if name.startswith("PYTHON")}
    return needed | _ISOLATED | _SETTINGS | pythons


def _started(variables: Variables, modules: list[str]) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        python_running(_CHILD, *modules),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=variables,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _end_unused() -> None:
    for _, process in _waiting:
        with process:
            process.kill()
