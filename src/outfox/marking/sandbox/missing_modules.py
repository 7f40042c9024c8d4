"""Finds what a program imports that the sandbox lacks. `check` and `grade` both ask this."""

import re
import sys
from dataclasses import replace
from functools import cache

from outfox.exercises.failure import Failure
from outfox.exercises.results import Check, Result
from outfox.exercises.student_files import StudentFiles
from outfox.runner.outline import outline_of

# Modules that some Python from 3.10 on has, but that the sandbox's lacks or cannot fully run.
STANDARD = frozenset(
    """
    _thread aifc asynchat asyncio asyncore audioop binhex bz2 cgi cgitb chunk concurrent crypt
    ctypes curses dbm distutils ensurepip fcntl grp idlelib imghdr imp lib2to3 lzma mailcap mmap
    msilib msvcrt multiprocessing nis nntplib nt ossaudiodev pipes profiling pty pwd resource select
    selectors shelve signal smtpd sndhdr spwd sqlite3 ssl sunau syslog telnetlib termios threading
    tkinter tty turtle turtledemo uu venv winreg winsound xdrlib zoneinfo
    """.split()  # noqa: SIM905
)

_COMPILED = (".so", ".pyd")
_WILL_WAIT = (
    "This program imports {modules}, which outfox's sandbox for marking does not have, or has only "
    "in part. So when you hand it in, its mark may have to wait for your teacher. If you can, do "
    "without that import."
)
_MISSING = (
    "This program imports {modules}, which outfox's sandbox does not have, or has only in part. "
    "So this check may have failed through no fault of the program."
)
_MISSING_ADVICE = "A teacher must look at it. Without that import, outfox could mark it."


def allowed_for(result: Result, work: StudentFiles) -> Result:
    """No check has failed for certain, if the program imports what the sandbox lacks."""
    if not (result.failures and (modules := imported_by(work))):
        return result
    reason = Failure(cause=_MISSING.format(modules=", ".join(modules)), advice=_MISSING_ADVICE)
    return replace(result, checks=tuple(_in_doubt(each, reason) for each in result.checks))


def _in_doubt(check: Check, reason: Failure) -> Check:
    if check.status == "failed":
        return replace(check, status="undecided", failure=reason)
    if check.status == "skipped":
        remark = "This depends on a check that could not be judged."
        return replace(check, status="undecided", remark=remark)
    return check


def warning(work: StudentFiles) -> str:
    """For the program's author, if there is anything to say."""
    modules = imported_by(work)
    return _WILL_WAIT.format(modules=", ".join(modules)) if modules else ""


def imported_by(work: StudentFiles) -> list[str]:
    texts = [work.text, *work.helpers.values()]
    names = {name.partition(".")[0] for text in texts for name in outline_of(text).imports}
    own = {part.removesuffix(".py") for path in work.helpers for part in path.split("/")}
    return sorted(filter(_is_missing, names - own - {"", "outfox"}))


def _is_missing(module: str) -> bool:
    if module in STANDARD or module in sys.stdlib_module_names:
        return module in STANDARD
    return any(_needs_compiled_code(library) for library in _libraries().get(module, ()))


@cache
def _libraries() -> dict[str, set[str]]:
    """The installed distributions, by the modules that they have."""
    from importlib import metadata  # it is slow to load, and most programs import no library

    found: dict[str, set[str]] = {}
    for library in metadata.distributions():
        listed = [path.parts[0] for path in library.files or ()]
        for name in {*listed, *(library.read_text("top_level.txt") or "").split()}:
            found.setdefault(name.partition(".")[0], set()).add(library.name)
    return found


@cache
def _needs_compiled_code(library: str) -> bool:
    from importlib import metadata

    needed = [library]
    for name in needed:
        for found in metadata.distributions(name=name):
            # Debian's packages list no files, so they cannot be shown to be pure.
            if found.files is None or any(path.suffix in _COMPILED for path in found.files):
                return True
            always = [each for each in found.requires or () if ";" not in each]
            needed += {re.split(r"[^\w.-]", each)[0] for each in always} - set(needed)
    return False
