"""Undoes what one run leaves behind in Python, so that the next starts as if it were the first.

A run's own variables are thrown away. What outlasts them is whatever it shares with the next run:
the built-in names, our commands, and the modules that it imports. Of those, this keeps a copy of
all that the program can reach by the names in its text.
"""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

_CONTAINERS = (dict, list, set, bytearray)
_FUNCTION_FIELDS = {"__doc__", "__name__", "__qualname__", "__module__", "__defaults__", "__code__"}
_FUNCTION_FIELDS |= {"__kwdefaults__", "__dict__"}
_SETTINGS: dict[str, tuple[Callable[[], Any], Callable[[Any], None]]] = {
    "chdir": (os.getcwd, os.chdir),
    "setrecursionlimit": (sys.getrecursionlimit, sys.setrecursionlimit),
}
_DEPTH = 2  # how far to look into an object for parts that the program does not name


class Leftovers:
    def __init__(self) -> None:
        self._names: set[str] = set()
        self._roots: dict[int, object] = {}
        self._visited: dict[int, object] = {}
        self._owners: dict[int, object] = {}  # of each of `_live`, in order
        self._live: list[Any] = []
        self._saved: list[Any] = []
        self._settings: list[tuple[Callable[[], Any], Callable[[Any], None], Any]] = []

    def add_names(self, names: Iterable[str]) -> None:
        """The program has these names in its text."""
        new = set(names) - self._names
        self._names |= new
        for name in new & _SETTINGS.keys():
            self._keep_setting(*_SETTINGS[name])
        self._visited.clear()
        for root in self._roots.values():
            self._visit(root, _DEPTH)

    def watch(self, shared: object) -> None:
        """The program is about to get hold of this."""
        if id(shared) not in self._roots:
            self._roots[id(shared)] = shared
            self._visit(shared, _DEPTH)

    def undo(self) -> None:
        for read, write, value in self._settings:
            if _differ(read(), value):
                with suppress(OSError):
                    write(value)
        if _differ(self._live, self._saved):
            for owner, live, saved in zip(
                self._owners.values(), self._live, self._saved, strict=True
            ):
                if _differ(live, saved):
                    self._restore(owner, live, saved)

    def _visit(self, value: Any, depth: int) -> None:
        if id(value) in self._visited or value is sys.modules:
            return
        self._visited[id(value)] = value
        if isinstance(value, _CONTAINERS):
            parts = dict(value) if isinstance(value, dict) else dict(enumerate(value))
            self._keep(value, value)
        elif hasattr(value, "__dict__") and not isinstance(value, MethodType):
            parts = dict(vars(value))
            self._keep(value, vars(value))
        else:
            return
        if isinstance(value, FunctionType):
            self._visit_function(value)
        if isinstance(value, ModuleType):
            for part in self._handed_out_by(value):
                self._visit(part, _DEPTH)
        holds_state = depth > 0 and not isinstance(value, ModuleType | type)
        for name, part in parts.items():
            if name in self._names:
                self._visit(part, _DEPTH)
            elif holds_state and isinstance(part, _CONTAINERS):
                self._visit(part, depth - 1)

    def _visit_function(self, function: FunctionType) -> None:
        for field in _FUNCTION_FIELDS & self._names:
            self._keep_setting(partial(getattr, function, field), partial(setattr, function, field))
        if "__annotations__" in self._names:
            self._visit(function.__annotations__, 0)

    def _handed_out_by(self, module: Any) -> list[object]:
        """Shared objects that a program gets from a module's functions, and not by name."""
        if module.__name__ == "logging":
            return [module.root, module.root.manager]
        if module.__name__ in ("sys", "importlib") and self._names & {"modules", "import_module"}:
            return [sys.modules[name] for name in self._names & sys.modules.keys()]
        return []

    def _keep(self, owner: object, live: Any) -> None:
        if id(owner) not in self._owners:
            self._owners[id(owner)] = owner
            self._live.append(live)
            self._saved.append(live.copy())

    def _keep_setting(self, read: Callable[[], Any], write: Callable[[Any], None]) -> None:
        self._settings.append((read, write, read()))

    def _restore(self, owner: object, live: Any, saved: Any) -> None:
        if isinstance(owner, ModuleType):
            # A module's caches and submodules are its own doing, and it cannot do without them.
            for name, value in live.items():
                is_submodule = getattr(value, "__name__", None) == f"{owner.__name__}.{name}"
                if is_submodule or (name not in self._names and _is_own_doing(name, saved)):
                    saved[name] = value
        if isinstance(owner, type):
            for name in live.keys() - saved.keys():
                delattr(owner, name)
            for name, value in saved.items():
                if name not in live or live[name] is not value:
                    setattr(owner, name, value)
        elif isinstance(live, list | bytearray):
            live[:] = saved
        elif isinstance(live, set):
            live.intersection_update(saved)
            live.update(saved)
        else:
            live.update(saved)  # never emptied: it may hold the built-in names that we run on
            for name in live.keys() - saved.keys():
                del live[name]


def _is_own_doing(name: str, saved: dict[str, object]) -> bool:
    return name in saved or name.startswith("_")


def _differ(first: object, second: object) -> bool:
    try:
        return first != second
    except BaseException:  # a value that the program left there compares in a way of its own
        return True
