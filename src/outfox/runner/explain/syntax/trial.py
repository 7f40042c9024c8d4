"""Finds out whether a changed file compiles. Nothing in it is ever run."""

import warnings
from enum import IntEnum

from outfox.runner.explain.syntax.line import code_of, indent_of
from outfox.runner.guard.counters import COMPILE_ERRORS
from outfox.runner.program import Program

_BUDGET = 400_000  # characters compiled: well under a second
_LEAST_COST = 300
_NEARBY = 40  # lines


class Verdict(IntEnum):
    NO_BETTER = 0
    MOVES_ON = 1  # the file has another mistake further down
    COMPILES = 2


class Trial:
    """Tries changes to the lines of one file, until a fixed amount of work has been done."""

    def __init__(self, program: Program, error_line: int) -> None:
        self.lines = program.lines
        self.outline = program.outline
        self._error_line = error_line
        self._budget = _BUDGET
        at_margin = (each for each in self.outline.statements if not each.indent)
        starts = [each.line - 1 for each in at_margin if each.first_word in ("def", "class")]
        self._start = max((n for n in starts if n < error_line - _NEARBY), default=0)
        self._end = min((n for n in starts if n > error_line + _NEARBY), default=len(self.lines))

    @property
    def is_spent(self) -> bool:
        return self._budget <= 0

    def verdict(self, changes: dict[int, str]) -> Verdict:
        """With these lines, by number, in place of the file's own."""
        if self.is_spent or min(changes) <= self._start:
            return Verdict.NO_BETTER
        numbers = range(self._start + 1, self._end + 1)
        lines = [changes.get(number, self.lines[number - 1]) for number in numbers]
        error = self._error(lines)
        if not error:
            return Verdict.COMPILES
        last = max(*changes, self._error_line) - self._start
        added = sum(text.count("\n") for text in changes.values())
        stop = (error.lineno or 0) - added
        between = [text for text in lines[last : max(stop - 1, 0)] if code_of(text)]
        if stop <= last or (isinstance(error, IndentationError) and not between):
            return Verdict.NO_BETTER
        # Python may report a bracket or quote further down first, so look at the top part alone.
        ends = range(last, min(stop, last + 8))
        is_sound = any(self._is_sound_so_far(lines[:end]) for end in ends)
        return Verdict.MOVES_ON if is_sound else Verdict.NO_BETTER

    def _is_sound_so_far(self, lines: list[str]) -> bool:
        if code_of(lines[-1]).endswith(":"):
            lines = [*lines, f"{indent_of(lines[-1])} pass"]
        error = self._error(lines)
        return not error or "expected 'except'" in error.msg

    def _error(self, lines: list[str]) -> SyntaxError | None:
        source = "\n".join(lines) + "\n"
        self._budget -= max(len(source), _LEAST_COST)
        if len(source) > _BUDGET // 4:
            return SyntaxError("too long")
        return first_error(source)


def first_error(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, "<repair>", "exec", dont_inherit=True)
    except COMPILE_ERRORS as error:
        return error if isinstance(error, SyntaxError) else SyntaxError("too tangled")
    return None
