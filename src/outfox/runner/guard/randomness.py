"""Makes a program's random numbers repeatable, and notices when it draws any."""

import _random
import ast
import os
import sys
from contextlib import ExitStack
from types import FrameType
from typing import Any


class Seeding:
    """Inside `with Seeding() as seeding:`, a run after `seed` repeats, however it draws."""

    keeps_own_seeds = True  # if not, even `random.seed(time.time())` repeats

    def __enter__(self) -> "Seeding":
        import random

        self._shared = random.seed.__self__  # type: ignore[attr-defined]
        self._real_seed = random.Random.seed
        self._system = random.Random()  # stands in for the operating system's randomness
        self._system_seed: str | None = None

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            is_kept = a is not None and self.keeps_own_seeds
            self._real_seed(generator, a if is_kept else self._urandom(8), version)

        self._patches = ExitStack()
        self._patches.callback(random.setstate, random.getstate())
        _patch(self._patches, random.Random, "seed", seed)
        _patch(self._patches, random, "seed", seed.__get__(self._shared))
        _patch(self._patches, random, "_urandom", self._urandom)
        _patch(self._patches, os, "urandom", self._urandom)
        return self

    def __exit__(self, *error: object) -> None:
        self._patches.close()

    def seed(self, seed: float) -> None:
        self._real_seed(self._shared, seed)
        self._system_seed = str(seed)  # used only on demand, since seeding is slow

    def _urandom(self, size: int) -> bytes:
        if self._system_seed:
            self._real_seed(self._system, self._system_seed)
            self._system_seed = None
        # Not by its own methods, which `Randomness` would take for the program's draws.
        bits = _random.Random.getrandbits(self._system, 8 * size)
        return bits.to_bytes(size, "little")


class Randomness:
    """`Seeding` that also notices whether a run has drawn a random number."""

    def __init__(self, tree: ast.Module) -> None:
        names = words_in(tree)
        self._unwatched = {"numpy", "random"} <= names  # its generators are out of our sight
        # Seeding takes as long as a whole run, so a file that only imports the game is spared it.
        imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
        only_ours = all(getattr(node, "module", "") == "outfox.robot" for node in imports)
        self._watching = not only_ours or bool(names & {"random", "__import__", "exec", "eval"})
        self._patches = ExitStack()
        self._seeding: Seeding | None = None
        self.was_used = self._unwatched  # a random number has been drawn since `seed`

    def __enter__(self) -> "Randomness":
        if self._watching:
            import random

            self._seeding = self._patches.enter_context(Seeding())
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
        if self._seeding:
            self._seeding.seed(seed)
            self.was_used = self._unwatched

    def _watch(self, owner: object, name: str) -> None:
        draw = getattr(owner, name)

        def watched(*arguments: object, **options: object) -> object:
            self.was_used = self.was_used or not _standard_module_is_loading()
            return draw(*arguments, **options)

        _patch(self._patches, owner, name, watched)


def _patch(patches: ExitStack, owner: object, name: str, stand_in: object) -> None:
    if name in vars(owner):
        patches.callback(setattr, owner, name, getattr(owner, name))
    else:
        patches.callback(delattr, owner, name)
    setattr(owner, name, stand_in)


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
