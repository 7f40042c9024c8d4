"""The only files of this computer that the sandbox can ask for: outfox's code, and libraries."""

import os
import sys
from functools import lru_cache
from pathlib import Path

from outfox.marking.sandbox.audit_hook import is_answer

_PACKAGE = Path(__file__).parents[2]
_LIBRARY_FOLDERS = ("site-packages", "dist-packages")


def listing(path: str) -> str:
    entries = _entries(path).items()
    return "".join(f"{name}/\n" if real.is_dir() else f"{name}\n" for name, real in entries)


def content(path: str, is_sealed: bool) -> bytes | None:
    """Before the seal only our own code runs, and a probe may import the rules of its game."""
    folder, _, name = path.rpartition("/")
    real = _entries(folder).get(name)
    if real is None or not real.is_file():
        return None
    if is_sealed and is_answer(path.removeprefix("/package/outfox/")):
        return None
    return real.read_bytes()


def library_folders() -> list[Path]:
    """Not the rest of Python's path, which may have the teacher's own folders."""
    return [each for each in map(Path, sys.path) if each.name in _LIBRARY_FOLDERS and each.is_dir()]


@lru_cache(maxsize=1_000)
def _entries(path: str) -> dict[str, Path]:
    """A path is followed from one listing to the next, so no spelling of it can lead elsewhere."""
    if path == "/package":
        return {"outfox": _PACKAGE}
    if path == "/libraries":
        found = [each for folder in reversed(library_folders()) for each in _within(folder)]
        return {each.name: each for each in found if _is_library(each)}
    parent, _, name = path.rpartition("/")
    if not parent or (real := _entries(parent).get(name)) is None or not real.is_dir():
        return {}
    is_ours = path.startswith("/package/")
    return {
        each.name: each
        for each in _within(real)
        if each.suffix == ".py" or each.is_dir() or (not is_ours and _is_data(each))
    }


def _within(folder: Path) -> list[Path]:
    names = sorted(os.listdir(folder)) if os.access(folder, os.R_OK) else []  # noqa: PTH208
    return [folder / name for name in names if name != "__pycache__" and name.isprintable()]


def _is_library(path: Path) -> bool:
    if "outfox" in path.name.lower():
        return False
    return path.suffix in (".py", ".dist-info") or path.is_dir()


def _is_data(path: Path) -> bool:
    """Of a package's record, only what `importlib.metadata.version` reads."""
    return path.parent.suffix != ".dist-info" or path.name == "METADATA"
