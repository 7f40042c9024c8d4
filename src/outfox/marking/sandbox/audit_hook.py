"""Beside a program: refuses it other files, other programs and the network, in plain words.

This stops only accidents and simple tricks. It is in force in `check`, in the page and in the
sandbox alike, so that a program gets the same mark and the same message in each.
"""

import os
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from outfox.errors import MisuseError, OurAnswerError
from outfox.runner.program import Program

Hook = Callable[[str, tuple[Any, ...]], None]

_PACKAGE = Path(__file__).parents[2]
# Matches the start of a path inside the package.
_ANSWERS = re.compile(
    r"house/(__pycache__/)?classic\.|hangman/|cli/|exercises/[^/]+/material/|.*\.answers\.toml"
)
# What platform, zoneinfo and mimetypes read on a program's behalf. None of it is private.
_SYSTEM_DATA = (
    "/etc/os-release",
    "/usr/lib/os-release",
    "/System/Library/CoreServices/SystemVersion.plist",
    "/usr/share/zoneinfo",
    "/etc/localtime",
    "/etc/mime.types",
    "/etc/apache2/mime.types",
    sys.executable,
)
# In WASI, O_RDONLY is not 0, and is a part of O_RDWR.
_WRITING = (os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND) & ~os.O_RDONLY
# For each audit event about files: how many of its first arguments are paths.
_READS = {"open": 1, "os.listdir": 1, "os.scandir": 1}
_CHANGES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.utime"), 1),
    **dict.fromkeys(("os.chmod", "os.chown", "shutil.rmtree", "sqlite3.connect"), 1),
    "os.rename": 2,
}
_FORBIDDEN = {
    **dict.fromkeys(("os.link", "os.symlink"), "make links to files"),
    **dict.fromkeys(("os.kill", "os.killpg"), "stop other programs"),
    **dict.fromkeys(
        ("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"),
        "start other programs",
    ),
    **dict.fromkeys(("os.fork", "os.forkpty", "_winapi.CreateProcess"), "start other programs"),
    **dict.fromkeys(
        ("socket.__new__", "socket.getaddrinfo", "socket.gethostbyname"), "use the network"
    ),
}
_WATCHED = {*_READS, *_CHANGES, *_FORBIDDEN}


class Refused(MisuseError, PermissionError):
    """Also an OSError, so that a library which can do without the file goes on."""

    def __init__(self, action: str, path: str | None = None) -> None:
        super().__init__(f"While it is being checked, a program may not {action}.")
        self.filename = path

    def __str__(self) -> str:
        return str(self.args[0])


def install(program: Program) -> None:
    """For the rest of this process's life."""
    sys.addaudithook(hook_for(program))
    # A probe may read boards by this. A program that asks for it now meets the hook.
    if sys.modules.pop("outfox.hangman.patterns", None):
        del sys.modules["outfox.hangman"].patterns


def hook_for(program: Program) -> Hook:
    assert program.folder
    own = (*_prefixes([program.folder]), _normalised(os.devnull) + os.sep)
    readable = (*own, *_library_folders(), *_prefixes([_PACKAGE, *_SYSTEM_DATA]))
    package = _prefixes([_PACKAGE])

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _WATCHED or (event == "os.killpg" and arguments[0] == 0):
            return  # group 0 is this process's own, which it ends when its parent is gone
        if event in _FORBIDDEN:
            raise Refused(_FORBIDDEN[event])
        changes = event in _CHANGES or (event == "open" and arguments[2] & _WRITING)
        for path in arguments[: _CHANGES.get(event, 1)]:
            if not isinstance(path, int):
                _check_access(os.fsdecode(path or "."), own if changes else readable, package)

    return audit


def environment(folder: str) -> dict[str, str]:
    """The variables of a program that is kept to this folder."""
    return {
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), folder),
        **dict.fromkeys(("USER", "USERNAME"), "student"),  # for getpass.getuser()
        "PATH": os.defpath,
        "PYTHONUTF8": "1",
        "PYTHONBREAKPOINT": "0",
    }


def is_answer(path_in_package: str) -> bool:
    return bool(_ANSWERS.match(path_in_package))


def _check_access(path: str, folders: tuple[str, ...], package: set[str]) -> None:
    full = _normalised(path) + os.sep
    for root in package:
        if full.startswith(root) and is_answer(full[len(root) :].replace(os.sep, "/")):
            raise OurAnswerError
    if not full.startswith(folders):
        raise Refused("use files outside its own folder", path)


def _library_folders() -> set[str]:
    """Windows puts a virtual environment's root on the path, and that may be a course's folder."""
    virtual_environment = {sys.prefix} - {sys.base_prefix}
    return _prefixes(sys.path) - _prefixes(virtual_environment)


def _prefixes(folders: Iterable[str | Path]) -> set[str]:
    """Each folder by both of its names, if it is reached through a link."""
    names = {name for folder in folders for name in (str(folder), os.path.realpath(folder))}
    return {_normalised(name).rstrip(os.sep) + os.sep for name in names}


def _normalised(path: str) -> str:
    return os.path.normcase(os.path.abspath(path))  # noqa: PTH100 (this also removes each "..")
