"""Keeps each run of a robot program apart from the others, and from outfox's own objects."""

import ast
import builtins
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from outfox import robot
from outfox.runner.guard import counters, own_modules
from outfox.runner.guard.guard import MODULE_NAME, Guard
from outfox.runner.guard.leftovers import Leftovers
from outfox.runner.guard.randomness import words_in
from outfox.runner.robot.peeking import Peeked, first_peek


class Isolation:
    """Enter this inside the guard, and call `start_run` in each of its attempts."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._leftovers = Leftovers()
        self._real_import = builtins.__import__
        self._is_own: dict[str, bool] = {MODULE_NAME: True}
        self._peek: Peeked | None = None

    def __enter__(self) -> "Isolation":
        self._real_import = builtins.__import__  # the guard's, which puts in its stand-ins
        self._guard.patch(builtins, "__import__", self._import)
        self._peek = self._read(counters.tree_or_empty(self._guard.program))
        for shared in builtins, robot, *(getattr(robot, name) for name in robot.__all__):
            self._leftovers.watch(shared)
        return self

    def __exit__(self, *error: object) -> None:
        self.undo()

    def undo(self) -> None:
        self._leftovers.undo()

    def start_run(self) -> None:
        self.undo()
        if self._peek:
            raise self._peek.with_traceback(None)

    def _read(self, tree: ast.Module) -> Peeked | None:
        texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
        names = words_in(tree) | {text for text in texts if isinstance(text, str)}
        self._leftovers.add_names(names)
        return first_peek(tree)

    def _import(self, name: str, *arguments: Any, **options: Any) -> ModuleType:
        by_learner = self._is_learners(sys._getframe(1).f_globals.get("__name__"))
        module = self._real_import(name, *arguments, **options)
        if by_learner:
            for found in module, sys.modules.get(name, module):
                if not self._is_learners(getattr(found, "__name__", None)):
                    self._leftovers.watch(found)
        return module

    def _is_learners(self, name: object) -> bool:
        """Whether a module is from one of the learner's files. If so, it gets read too."""
        folder = self._guard.program.folder
        if not isinstance(name, str) or name not in sys.modules:
            return False
        if name not in self._is_own:
            self._is_own[name] = bool(folder and own_modules.among([name], folder))
            if self._is_own[name]:
                self._read_file(getattr(sys.modules[name], "__file__", None))
        return self._is_own[name]

    def _read_file(self, path: str | None) -> None:
        with suppress(OSError, *counters.COMPILE_ERRORS):
            if path and (peek := self._read(ast.parse(Path(path).read_bytes()))):
                self._peek = peek
                self._guard.halt(peek)  # at the program's own line that imports the file
