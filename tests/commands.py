"""Runs outfox as a user does: through pipes, or in a real terminal."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import click
import pytest

from outfox.cli.main import outfox_command

ROOT = Path(__file__).parent.parent
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PATIENCE = 60  # seconds; only a test that is about to fail waits this long


def environment(extra=None):
    ours = {"PYTHONIOENCODING": "utf-8", "TERM": "xterm-256color", "OUTFOX_DEBUG": "1"}
    unwanted = {"NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"}
    return {k: v for k, v in os.environ.items() if k not in unwanted} | ours | (extra or {})


def python(*arguments, stdin="", env=None):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(env),
        timeout=3 * PATIENCE,
        check=False,
    )


def outfox(*arguments, stdin="", env=None):
    result = python("-m", "outfox", *arguments, stdin=stdin, env=env)
    assert "Traceback" not in result.stderr, result.stderr
    return result


def all_commands(command=outfox_command, path=()):
    """Every command and group, with the words that name it."""
    yield " ".join(path), command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from all_commands(command.get_command(context, name), (*path, name))


class Terminal:
    """outfox in a pseudo-terminal, with the screen as a person would see it."""

    def __init__(self, *arguments, rows=24, columns=80, env=None):
        self._pexpect = pytest.importorskip("pexpect", reason="real-terminal tests need pexpect")
        import pyte

        self.screen = pyte.Screen(columns, rows)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._child = self._pexpect.spawn(
            sys.executable,
            ["-m", "outfox", *map(str, arguments)],
            dimensions=(rows, columns),
            env=environment(env),
            # A test run in the background ignores Ctrl-C, and would hand that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self._child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def press(self, keys):
        self._child.send(keys.encode())

    def wait_for(self, text):
        """Wait until `text` is on the screen, and return the screen."""
        deadline = time.monotonic() + PATIENCE
        while text not in self.text:
            assert self._read(), f"ended without showing {text!r}:\n{self.text}"
            assert time.monotonic() < deadline, f"never showed {text!r}:\n{self.text}"
        while self._child.isalive() and self._read(0.05) == "more" and text in self.text:
            pass  # the rest of the same frame
        return self.text

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, f"never ended:\n{self.text}"
        self._child.close()
        assert b"Traceback" not in self.raw, self.text
        return self._child.exitstatus

    def _read(self, timeout=0.2):
        try:
            data = self._child.read_nonblocking(65536, timeout)
        except self._pexpect.TIMEOUT:
            return "quiet"
        except self._pexpect.EOF:
            return None
        self.raw += data
        # pyte has no second screen, so stand in for it by clearing on the way in and out.
        for switch in (b"\x1b[?1049h", b"\x1b[?1049l"):
            data = data.replace(switch, b"\x1b[2J\x1b[H")
        self._stream.feed(data)
        return "more"
