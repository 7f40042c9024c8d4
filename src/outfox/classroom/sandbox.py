"""Where a student's program runs: its own folder, a clean environment, and perhaps bubblewrap."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import outfox
from outfox.classroom.handin import Handin
from outfox.runner.process import Child, Confinement, RunnerError
from outfox.runner.program import Program

_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME")
_SYSTEM = ("/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")
_PARTS_OF_PYTHON = ("bin", "lib", "lib64", "pyvenv.cfg")


@dataclass(frozen=True)
class Sandbox:
    bubblewrap: tuple[str, ...] = ()  # its command, less the folder to work in

    @property
    def protection(self) -> str:
        if self.bubblewrap:
            return "bubblewrap (no network, none of your files, no other submission)"
        return "limits only (without bubblewrap, a program can reach your files and the network)"

    @contextmanager
    def room(self, handin: Handin, patience: float) -> Iterator[tuple[Program, Confinement]]:
        with tempfile.TemporaryDirectory(prefix="outfox-", ignore_cleanup_errors=True) as folder:
            for name, text in handin.helpers.items():
                Path(folder, name).write_text(text, encoding="utf-8")
            environment = {
                name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ
            }
            environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), folder)
            environment |= {"PATH": os.defpath, "PYTHONUTF8": "1"}
            inside = ["--bind", folder, folder, "--chdir", folder, "--remount-ro", "/", "--"]
            wrapper = [*self.bubblewrap, *inside] if self.bubblewrap else []
            program = Program(handin.name, handin.text, folder)
            yield program, Confinement(folder, environment, wrapper, patience)


def best_sandbox(private: Sequence[Path]) -> Sandbox:
    """Bubblewrap, if a real job runs under it: many containers have it but forbid what it does."""
    if command := shutil.which("bwrap"):
        sandbox = Sandbox((command, *_walls(private)))
        with (
            suppress(OSError, RunnerError),
            sandbox.room(Handin("trial.py", ""), patience=60) as (program, confinement),
            Child(f"{__name__}:say_hello", program, {}, confinement) as child,
        ):
            if list(child):
                return sandbox
    return Sandbox()


def say_hello(program: Program, request: dict[str, Any], link: Any) -> None:
    link.send({})


def _walls(private: Sequence[Path]) -> Iterator[str]:
    """Show only the system's programs, Python and outfox, and let nothing there be changed."""
    yield from ("--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
    yield from ("--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--remount-ro", "/dev")
    # Parts, since a virtual environment may have been made in the course's own folder.
    pythons = [Path(p, part) for p in {sys.prefix, sys.base_prefix} for part in _PARTS_OF_PYTHON]
    links = [*_links_to(Path(sys.executable))]
    shown: list[Path] = []
    for path in [*map(Path, _SYSTEM), *sorted(pythons), *links, Path(outfox.__file__).parent]:
        if path.exists() and not any(map(path.is_relative_to, shown)):
            shown.append(path)
            yield from ("--ro-bind", str(path), str(path))
    for path in (path.resolve() for path in private if path.exists()):
        for place in shown:
            if path.is_relative_to(place.resolve()):
                seen = str(place / path.relative_to(place.resolve()))
                cover = (
                    ["--tmpfs", seen, "--remount-ro"]
                    if path.is_dir()
                    else ["--ro-bind", os.devnull]
                )
                yield from (*cover, seen)


def _links_to(path: Path) -> Iterator[Path]:
    """A virtual environment's Python is a link, perhaps to another link."""
    yield path
    if path.is_symlink():
        yield from _links_to(Path(os.path.normpath(path.parent / path.readlink())))
