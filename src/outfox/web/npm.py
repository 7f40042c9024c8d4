"""Runs `npm pack`, also on a computer that has only Python."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

_DENO = "deno>=2.9,<3"  # its makers publish it on PyPI
_NPM = "npm:npm@11.19.1"
_PATIENCE = 900  # seconds


class DownloadError(Exception):
    """Its text is what the tool said."""


def npm_pack(folder: str, specs: Sequence[str]) -> None:
    """Download the archives into a temporary folder, where any tools that it takes go too."""
    # Windows also has a plain `npm`, a shell script that it cannot start.
    installed = shutil.which("npm.cmd" if sys.platform == "win32" else "npm")
    npm = [installed] if installed else [_installed_deno(folder), "run", "-qA", "--no-config", _NPM]
    _run([*npm, "pack", "--ignore-scripts", "--loglevel=error", *specs], folder)


def _installed_deno(folder: str) -> str:
    """It is 95 MB and is needed once, so it is no dependency of ours, and is not kept."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _run([*pip, "--no-user", "--only-binary=:all:", "--target=tools", _DENO], folder)
    return str(Path(folder, "tools", "bin", "deno"))


def _run(command: Sequence[str], folder: str) -> None:
    # A school's proxy has its certificate in the system's store.
    for_deno = {"DENO_DIR": str(Path(folder, "deno")), "DENO_TLS_CA_STORE": "system,mozilla"}
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            env=os.environ | for_deno,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise DownloadError(f"There was no answer in {_PATIENCE} seconds.") from None
    except OSError as error:
        raise DownloadError(f"{Path(command[0]).stem} did not start: {error.strerror}.") from None
    if result.returncode:
        said = "\n".join(result.stderr.strip().splitlines()[:5])
        raise DownloadError(said or "It gave no reason.")
