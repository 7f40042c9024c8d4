"""`run(1)` at the end of a learner's file, for plain Python, IDLE and Thonny."""

import os
import sys
from contextlib import suppress

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def run(level: int | None = None) -> None:
    """Play that level with this file's robot, or with no number all ten."""
    caller = sys._getframe(1).f_globals
    if caller.get("__name__") != "__main__" or "__outfox__" in caller:
        return  # an outfox command is already running this file
    if not os.path.isfile(caller.get("__file__", "")):  # noqa: PTH113 (pathlib is slow to import)
        print("Save your program in a file, such as robot.py, and run that file.")
        return
    options = [] if level is None else [f"--level={level}"]
    command = [sys.executable, "-m", "outfox", "robot", "run", *options, "--", caller["__file__"]]
    try:
        status = _relay(command)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    if status in (_INTERRUPTED, _PIPE_CLOSED):
        sys.exit(status)


def _relay(command: list[str]) -> int:
    import subprocess

    if sys.stdout is sys.__stdout__:
        with suppress(OSError):  # outfox meets the same trouble, and explains it
            print(end="", flush=True)
        with subprocess.Popen(command) as child:
            while True:
                with suppress(KeyboardInterrupt):  # the child gets it too, and tidies the window
                    return child.wait()
    # An editor's output window is not a file that another process could write to.
    encoding = sys.stdout.encoding or "utf-8"
    finished = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding=encoding,
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": encoding},
        check=False,
    )
    print(finished.stdout, end="")
    print(finished.stderr, end="", file=sys.stderr)
    return finished.returncode
