"""Makes a program's random numbers repeatable, and notices when it draws any."""

import ast
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from types import FrameType


class Randomness:
    """Inside `with Randomness(tree) as randomness:`, call `seed` before each run."""

    def __init__(self, tree: ast.Module) -> None:
        names = words_in(tree)
        self._unwatched = {"numpy", "random"} <= names  # its generators are out of our sight
        # Seeding takes as long as a whole run, so a file that only imports the game is spared it.
        imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
        only_ours = all(getattr(node, "module", "") == "outfox.robot" for node in imports)
        self._watching = not only_ours or bool(names & {"random", "__import__", "exec", "eval"})
        self._patches = ExitStack()
        self._seed: Callable[[int], None] | None = None
        self.was_used = self._unwatched  # a random number has been drawn since `seed`

    def __enter__(self) -> "Randomness":
        if self._watching:
            import random

            self._seed = random.seed
            self._patches.callback(random.setstate, random.getstate())
            # Every function of `random`, `secrets` and `uuid` draws through one of these.
            for owner in random, random.Random:
                self._watch(owner, "random")
                self._watch(owner, "getrandbits")
            self._watch(random, "_urandom")
            self._watch(os, "urandom")
            if hasattr(os, "getrandom"):
                self._watch(os, "getrandom")
        return self

    def __exit__(self, *error: object) -> None:
        self._patches.close()

    def seed(self, seed: int) -> None:
        if self._seed:
            self._seed(seed)
            self.was_used = self._unwatched

    def _watch(self, owner: object, name: str) -> None:
        draw = getattr(owner, name)

        def watched(*arguments: object, **options: object) -> object:
            self.was_used = self.was_used or not _standard_module_is_loading()
            return draw(*arguments, **options)

        if name in vars(owner):
            self._patches.callback(setattr, owner, name, draw)
        else:
            self._patches.callback(delattr, owner, name)
        setattr(owner, name, watched)


def _standard_module_is_loading() -> bool:
    """Some, such as multiprocessing, draw a key for themselves."""
    frame: FrameType | None = sys._getframe()
    while frame:
        module = str(frame.f_globals.get("__name__")).partition(".")[0]
        if module != "outfox" and module not in sys.stdlib_module_names:
            return False
        if frame.f_code.co_name == "<module>":
            return True
        frame = frame.f_back
    return False


def words_in(tree: ast.AST) -> set[str]:
    """The names of variables, attributes and modules in a program."""
    names: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name):
                names.update(name.split("."))
            case ast.ImportFrom(module=str(name)):
                names.update(name.split("."))
    return names
