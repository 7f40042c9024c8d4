"""Gives a program the check's words, whatever file it opens for them."""

import builtins
import io
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import IO, Any, NamedTuple

from outfox.hangman.letters import is_word
from outfox.runner.guard.guard import Guard

_NO_LIST = re.compile(r"(?i)\.(py\w?|json|pkl|pickle|log|ini)$|^\d*$")
_HANDED_OUT = re.compile(r"(?i)words(-tiny|-medium)?\.txt")
_GO_BETWEENS = {"pathlib", "codecs", "fileinput", "linecache", "tokenize"}
_SAMPLE = 4_000  # characters
_FEWEST_IN_A_ROW = 5


class Layout(NamedTuple):
    """How a file holds its words."""

    separator: str = "\n"
    in_capitals: bool = False

    def text(self, words: Sequence[str]) -> str:
        text = self.separator.join(words) + "\n" * ("\n" in self.separator)
        return text.upper() if self.in_capitals else text


def layout_of(text: str) -> Layout | None:
    """None if the file has more than a list of words, such as clues, scores or pictures."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if lines and 2 * sum(map(is_word, lines)) >= len(lines):
        return Layout(in_capitals=text.isupper())
    words = re.findall(r"[^\W\d_]+", text)
    if len(set(words)) < max(_FEWEST_IN_A_ROW, 0.9 * len(words)):
        return None
    [(separator, times)] = Counter(re.findall(r"[\W\d_]+", text.strip())).most_common(1)
    is_regular = times >= 0.9 * (len(words) - 1) and re.fullmatch(r"[\s,;|]+", separator)
    return Layout(separator, text.isupper()) if is_regular else None


class WordFile:
    def __init__(self, guard: Guard) -> None:
        self.words: Sequence[str] | None = ()  # None leaves the program its own files
        self.strips_lines = False  # for a program that forgets to
        self.in_capitals = False  # for a list of its own, which we have not seen
        self.is_withheld: Callable[[str], bool] = lambda name: False  # it is for something else
        self.replaced: dict[str, Layout] = {}  # the files that it has opened, and got our words
        self.own: dict[str, str] = {}  # the text of the others
        self._program = guard.program
        self._written: set[str] = set()
        self._texts: dict[str, str | None] = {}
        self._real_open: Callable[..., IO[Any]] = builtins.open
        guard.patch(builtins, "open", self._opening(builtins.open))
        guard.patch(io, "open", builtins.open)
        guard.patch(Path, "open", self._opening(Path.open))
        for owner, name in (
            (os.path, "exists"),
            (os.path, "isfile"),
            (Path, "exists"),
            (Path, "is_file"),
        ):
            guard.patch(owner, name, self._finding(getattr(owner, name)))

    def _opening(self, real: Callable[..., IO[Any]]) -> Callable[..., IO[Any]]:
        def opened(file: Any, mode: str = "r", *more: Any, **options: Any) -> IO[Any]:
            if "r" not in mode:
                self._written.add(str(file))
            elif self._is_students_read(file):
                if layout := self._layout_for(file):
                    self.replaced[str(file)] = layout
                    return self._stream(file, mode, layout.text(self.words or ()))
                if text := self._own_text(file):
                    self.own[str(file)] = text
                    if self.strips_lines or not os.access(file, os.F_OK):
                        return self._stream(file, mode, text)
            return real(file, mode, *more, **options)

        return opened

    def _finding(self, real: Callable[..., bool]) -> Callable[..., bool]:
        def finds(path: Any, **options: Any) -> bool:
            is_lent = self._is_students_read(path) and self._layout_for(path)
            return bool(is_lent) or real(path, **options)

        return finds

    def _stream(self, file: Any, mode: str, text: str) -> IO[Any]:
        data = _Named(text.encode())
        data.name = os.fspath(file)
        kind = _StrippedLines if self.strips_lines else io.TextIOWrapper
        return data if "b" in mode else kind(data, encoding="utf-8")

    def _layout_for(self, file: str | Path) -> Layout | None:
        """For a list of words, and for a file that was not handed in."""
        if self.words is None or self.is_withheld(str(file)):
            return None
        if (text := self._own_text(file)) is not None:
            return layout_of(text[:_SAMPLE])
        if _NO_LIST.search(Path(file).name):
            return None
        return Layout(in_capitals=self.in_capitals and not _HANDED_OUT.fullmatch(Path(file).name))

    def _own_text(self, file: str | Path) -> str | None:
        """If it was handed in, perhaps without the folders that it has on its author's computer."""
        if (name := str(file)) not in self._texts:
            self._texts[name] = None
            folder = Path(self._program.folder or "").absolute()
            paths = [folder / re.split(r"[/\\]", name)[-1], folder / name]
            for path in (each for each in paths if each.is_relative_to(folder)):
                with suppress(OSError, ValueError), self._real_open(path, "rb") as own:
                    self._texts[name] = own.read().decode(errors="replace").replace("\r\n", "\n")
        return self._texts[name]

    def _is_students_read(self, file: object) -> bool:
        if not isinstance(file, str | Path) or str(file) in self._written:
            return False
        frame: FrameType | None = sys._getframe()
        while frame and _is_go_between(str(frame.f_globals.get("__name__"))):
            frame = frame.f_back
        caller = frame.f_code.co_filename if frame else ""
        return caller == self._program.name or caller.startswith(self._program.folder or "\0")


class _Named(io.BytesIO):
    name: str


class _StrippedLines(io.TextIOWrapper):
    def __next__(self) -> str:  # type: ignore[override]
        if line := super().readline():
            return line.rstrip("\n")
        raise StopIteration


def _is_go_between(module: str) -> bool:
    return module == __name__ or module.partition(".")[0] in _GO_BETWEENS
