"""Compiles one edit of a program after another, and each time only the statements that differ."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from types import CodeType

from outfox.exercises.finding.candidates import Edit
from outfox.runner.guard import counters
from outfox.runner.program import Program


class Compiler:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._compiled = lru_cache(maxsize=512)(self._compile)
        self._starts = {
            min(each.lineno for each in [statement, *getattr(statement, "decorator_list", ())])
            for statement in counters.tree_or_empty(program).body
            if statement.col_offset == 0 and "__future__" not in program.source
        }

    def parts(self, edit: Edit) -> list[CodeType] | BaseException:
        """To be run in turn, or else why Python refuses the edited program."""
        try:
            return [self._compiled(source) for source in self._sources(edit)]
        except counters.COMPILE_ERRORS as error:
            return error

    def _sources(self, edit: Edit) -> Iterator[str]:
        """A statement whose first line is edited may now belong to the one above."""
        lines, above = self._program.lines, 0
        for start, end in pairwise(sorted({1, *self._starts.difference(edit), len(lines) + 1})):
            texts = [text for n in range(start, end) for text in edit.get(n, [lines[n - 1]])]
            yield "\n" * above + "\n".join(texts)
            above += len(texts)

    def _compile(self, source: str) -> CodeType:
        return counters.compile_counted(replace(self._program, source=source))
