"""Finds a learner's file that hides a module which their program imports."""

import ast
import sys
from collections.abc import Iterator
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


def check_nothing_hidden(program: Program) -> None:
    if program.folder is None:
        return
    for module, line in _imports(program.nodes):
        if module in _MODULES and Path(program.folder, f"{module}.py").is_file():
            raise HiddenModuleError(module, line)


def _imports(nodes: list[ast.AST]) -> Iterator[tuple[str, int]]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((alias.name.partition(".")[0], node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0], node.lineno
