"""A learner's file may have the name of one of Python's modules, by accident or by design."""

import ast
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from outfox.errors import MisuseError
from outfox.runner.program import Program

# Python has these before it looks at any file, on at least one system.
_NEVER_HIDDEN = {*sys.builtin_module_names, "os", "io", "abc", "codecs", "site", "stat"}
_MODULES = (sys.stdlib_module_names | {"outfox"}) - _NEVER_HIDDEN


class HiddenModuleError(MisuseError):
    def __init__(self, module: str, line: int) -> None:
        owner = "outfox" if module == "outfox" else f"Python's own {module} module"
        super().__init__(
            f"Your file {module}.py hides {owner}: Python finds yours first and imports that "
            f"instead. Rename your file, for example to my_{module}.py."
        )
        self.line = line


class StandardFinder:
    """The learner's folder is first on the path, but outfox must still get Python's modules."""

    def __init__(self, path: Sequence[str], replaced: set[str]) -> None:
        self._path = list(path)
        self._names = _MODULES - replaced

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._path) if name in self._names else None


def replaced_modules(program: Program) -> set[str]:
    """Those for which the learner has a file of their own, with all that the program uses of it.

    Raises `HiddenModuleError` if the program means Python's module, and would get such a file.
    """
    replaced = set()
    for module, line, used in _imports(program) if program.folder else ():
        path = Path(program.folder or "", f"{module}.py")
        if module in _MODULES and path.is_file():
            is_itself = path.name == Path(program.name).name
            if is_itself or module == "outfox" or not used or not used <= _defined_in(path):
                raise HiddenModuleError(module, line)
            replaced.add(module)
        elif module in sys.modules and module not in _NEVER_HIDDEN and path.is_file():
            replaced.add(module)  # a library that outfox happens to have loaded
    return replaced


def _imports(program: Program) -> Iterator[tuple[str, int, set[str]]]:
    """Each module, with its line and the names that are taken from it."""
    for node in program.nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                used = _attributes(program, alias.asname or alias.name)
                yield alias.name.partition(".")[0], node.lineno, used
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0], node.lineno, {each.name for each in node.names}


def _attributes(program: Program, variable: str) -> set[str]:
    attributes = (node for node in program.nodes if isinstance(node, ast.Attribute))
    return {node.attr for node in attributes if getattr(node.value, "id", "") == variable}


def _defined_in(path: Path) -> set[str]:
    try:
        tree = ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return set()
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                names.add(name)
    return names
