"""Reads a running program's variables as short texts, without running any of its code."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from types import FrameType, GetSetDescriptorType, ModuleType
from typing import Any

from outfox.robot.runs import Changes
from outfox.wording import count, shortened

_MOST_VARIABLES = 24
_WIDEST_VALUE = 56
_DEEPEST = 3
_LONGEST_NUMBER = 160  # bits
_WORK = 60_000  # values read in a run, which keeps looking well within its time limit
_GRID_ROWS, _GRID_COLUMNS = 40, 100
_PLAIN = (bool, type(None), float, complex, range)
_BRACKETS: dict[Any, str] = {
    list: "[]",
    tuple: "()",
    dict: "{}",
    set: "{}",
    frozenset: "{}",
    deque: "[]",
}


class VariableWatcher:
    """Tells what has changed since it last looked. Late in a long run it stops looking."""

    def __init__(self, source: str, draws_grids: bool = False) -> None:
        self._draws_grids = draws_grids
        self._words = set(re.findall(r"\w+", source))  # `import *` brings in names of others
        self._shown: dict[str, str] = {}
        self._work_left = _WORK

    def changes(self, frame: FrameType | None, *, at_any_cost: bool = False) -> Changes:
        before, self._shown = self._shown, {}
        if frame and (self._work_left > 0 or at_any_cost):
            try:
                self._shown = self.read(frame)
            except (RuntimeError, MemoryError):  # the program has used up the stack or the memory
                self._shown = before
        gone = [(name, None) for name in before if name not in self._shown]
        return (*gone, *(item for item in self._shown.items() if before.get(item[0]) != item[1]))

    def read(self, frame: FrameType) -> dict[str, str]:
        """Only a grid's text has several lines."""
        return dict(islice(self._variables(frame), _MOST_VARIABLES))

    def _variables(self, frame: FrameType) -> Iterator[tuple[str, str]]:
        own = dict(frame.f_locals)
        self._work_left -= (len(own) + len(frame.f_globals)) // 4
        for name, value in (own | frame.f_globals | own).items():
            if name in self._words and not name.startswith("__") and _is_data(value):
                grid = self._draws_grids and _grid(value)
                yield name, grid or self._text(value, _WIDEST_VALUE, 0)

    def _text(self, value: Any, room: int, depth: int) -> str:
        """Only the built-in types' own methods are called, whatever a subclass overrides."""
        self._work_left -= 1
        kind = type(value)
        if kind in _PLAIN:
            return shortened(repr(value), _WIDEST_VALUE)
        if issubclass(kind, int):
            is_short = int.bit_length(value) <= _LONGEST_NUMBER
            return int.__repr__(value) if is_short else "<a huge number>"
        if issubclass(kind, str):
            return shortened(repr(str.__getitem__(value, slice(_WIDEST_VALUE))), _WIDEST_VALUE)
        for base in _BRACKETS:
            if issubclass(kind, base):
                return self._collection(value, base, room, depth)
        name = shortened(kind.__name__, 30)
        if attributes := _own_attributes(value):
            return f"<{name} {self._collection(attributes, dict, room, depth)}>"
        return f"<{name}>"

    def _collection(self, value: Any, base: Any, room: int, depth: int) -> str:
        size, is_set = base.__len__(value), base in (set, frozenset)
        parts: list[str] = []
        for item in dict.items(value) if base is dict else base.__iter__(value):
            if room <= 0 or depth == _DEEPEST:
                break
            pieces = item if base is dict else [item]
            parts.append(": ".join([self._text(piece, room, depth + 1) for piece in pieces]))
            room -= len(parts[-1]) + 2
        if is_set:
            parts.sort(key=lambda part: (len(part), part))  # 9 before 10
        inside = ", ".join(parts if len(parts) == size else [*parts, "..."])
        opening, closing = list(_BRACKETS[base])
        text = opening + inside + ("," if base is tuple and size == 1 else "") + closing
        if depth == 0 and (len(parts) < size or len(text) > _WIDEST_VALUE):
            # The size shows that a long list has grown, where its first items cannot.
            start = text[: _WIDEST_VALUE - 16].rsplit(", ", 1)[0]
            return f"{start}, ...{closing} ({count(size, 'item')})"
        return "set()" if is_set and not size else text


def text_of_value(value: object) -> str:
    return VariableWatcher("")._text(value, _WIDEST_VALUE, 0)


def _grid(value: Any) -> str | None:
    """A list of lists of characters, a row to a line. A row's own newline is left out."""
    if type(value) is not list or len(value) < 2:
        return None
    lines = []
    for row in value[:_GRID_ROWS]:
        cells = row[:_GRID_COLUMNS] if type(row) is list else []
        try:
            if set(map(str.__len__, cells)) != {1}:
                return None
        except TypeError:
            return None
        lines.append("".join(cells).removesuffix("\n") + "…" * (len(row) > _GRID_COLUMNS))
    if not "".join(lines).isprintable():
        return None
    return "\n".join(lines + ["…"] * (len(value) > _GRID_ROWS))


def _own_attributes(value: object) -> dict[str, object]:
    """Of an object of one of the program's own classes, unless reading them would run its code."""
    kind = type(value)
    if type(kind) is not type or kind.__module__ != "__main__":
        return {}
    slot = next((vars(base)["__dict__"] for base in kind.__mro__ if "__dict__" in vars(base)), None)
    return dict.copy(slot.__get__(value)) if type(slot) is GetSetDescriptorType else {}


def _is_data(value: object) -> bool:
    return not callable(value) and not issubclass(type(value), ModuleType)
