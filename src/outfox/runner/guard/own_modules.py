"""Finds the modules that a program has imported from the learner's own files."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from types import FrameType

import outfox

# A learner's folder may hold a virtual environment, or outfox itself.
_NOT_THEIRS = (Path(outfox.__file__).parent, Path(os.__file__).parent)


def among(names: Iterable[str], folder: str) -> list[str]:
    """Those of these loaded modules that lie in the folder, or below it."""
    own = []
    for name in names:
        fields = getattr(sys.modules[name], "__dict__", {})
        place = fields.get("__file__") or next(iter(fields.get("__path__") or ()), None)
        if isinstance(place, str) and _is_theirs(str(Path(place).absolute()), folder):
            own.append(name)
    return own


def frames(folder: str) -> Iterator[FrameType]:
    """The calls under way in those modules, the innermost first."""
    frame: FrameType | None = sys._getframe()
    while frame:
        is_main = frame.f_globals.get("__name__") == "__main__"
        if not is_main and _is_theirs(frame.f_code.co_filename, folder):
            yield frame
        frame = frame.f_back


@lru_cache(maxsize=256)  # a halt asks about every frame, and paths are slow
def _is_theirs(file: str, folder: str) -> bool:
    path = Path(file)
    is_library = "site-packages" in path.parts or any(map(path.is_relative_to, _NOT_THEIRS))
    return path.is_relative_to(folder) and not is_library
