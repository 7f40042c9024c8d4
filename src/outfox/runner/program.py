"""A learner's file, and how to find its lines in a running Python."""

import ast
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import FrameType

from outfox import limits, textfile
from outfox.runner import notebook
from outfox.runner.outline import Outline, outline_of
from outfox.wording import shortened


@dataclass(frozen=True)
class Program:
    name: str  # as messages show it, and as its code is labelled when it runs
    source: str
    folder: str | None = None  # where it may import the learner's other files from
    imported: str | None = None  # a module whose names it starts with, as after `import *`

    @cached_property
    def lines(self) -> list[str]:
        return self.source.split("\n")

    @cached_property
    def tree(self) -> ast.Module:
        """Shared by all who read the program, so leave it as it is. Raises what Python raises."""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(self.source, self.name)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """All of the tree's, since to walk it takes longer than to parse it."""
        nodes: list[ast.AST] = [self.tree]
        for node in nodes:  # in the order of `ast.walk`, and in a third of its time
            for field in node._fields:
                value = getattr(node, field, None)
                if isinstance(value, ast.AST):
                    nodes.append(value)
                elif isinstance(value, list):
                    nodes += [each for each in value if isinstance(each, ast.AST)]
        return nodes

    @cached_property
    def outline(self) -> Outline:
        """What can be told of the program even if it has a syntax error."""
        return outline_of(self.source)

    def text_of(self, line: int | None) -> str:
        return self.lines[line - 1] if line and 0 < line <= len(self.lines) else ""

    def quote(self, line: int | None, message: str) -> str:
        """The message, under the learner's own line if there is one."""
        if not line:
            return message
        code = shortened(self.text_of(line).strip(), 100)
        return f"{self.name}, line {line}:  {code}\n{message}"

    def running_lines(self) -> Iterator[int]:
        """The lines of this program that are running now, innermost call first."""
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename == self.name:
                yield frame.f_lineno
            frame = frame.f_back

    def running_line(self) -> int | None:
        return next(self.running_lines(), None)


def load(path: textfile.FilePath) -> Program:
    """A program, or the code of a notebook."""
    file = textfile.read(path, *size_limit(str(path)))
    source = notebook.code_in(file.name, file.text).text
    return Program(file.name, source, str(Path(file.name).absolute().parent))


def size_limit(name: str) -> tuple[int, str]:
    """In bytes, and what it is the limit for. Pictures and histories make some files large."""
    if name.lower().endswith((".ipynb", ".json")):
        return limits.NOTEBOOK_BYTES, "a notebook or a file of saved work"
    return limits.PROGRAM_BYTES, "a program"
