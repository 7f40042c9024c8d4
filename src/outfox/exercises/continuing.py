"""A student's earlier program, with what a later assignment's starter adds to it."""

import re
from itertools import takewhile
from typing import NamedTuple

from outfox.runner.guard.counters import tree_or_empty
from outfox.runner.outline import Statement, outline_of
from outfox.runner.program import Program

_DEFINITION = re.compile(r"(?:async\s+)?(?:(?i:def)|class)\s+(\w+)")
_ASSIGNMENT = re.compile(r"([\w\s,]+?)\s*(?::[^=]+)?=(?!=)")
_IMPORT_WORDS = {"from", "import", "as"}
_OWN_STAR_IMPORT = re.compile(r"from\s+(?!outfox\b).*\*")


class _Block(NamedTuple):
    """A statement at the margin, with the lines that belong to it."""

    statements: list[Statement]

    @property
    def head(self) -> Statement:
        return next((s for s in self.statements if s.code[0] != "@"), self.statements[0])

    @property
    def definition(self) -> str:
        """The name of the function or class, if it is one."""
        return found[1] if (found := _DEFINITION.match(self.head.code)) else ""

    @property
    def sets(self) -> set[str]:
        """The names that it imports or assigns to."""
        if self.head.first_word in _IMPORT_WORDS:
            return self.head.names - _IMPORT_WORDS
        found = None if self.definition else _ASSIGNMENT.match(self.head.code)
        return set(re.findall(r"\w+", found[1])) if found else set()

    @property
    def names(self) -> set[str]:
        return {name for statement in self.statements for name in statement.names}


def carried_over(earlier: str, starter: str, *, runs_itself: bool = True) -> str:
    """Lines are only ever added, and none of them takes the place of the student's own.

    A robot's program does not run itself, since outfox calls its functions.
    """
    if not earlier.strip():
        return starter
    if not (new := _missing(earlier, starter)):
        return earlier
    lines = earlier.removesuffix("\n").split("\n")
    names = {block.definition for block in new}
    place = _place(earlier, lines, names) if runs_itself else len(lines)
    above, below = lines[:place], lines[place:]
    added = "\n\n\n".join(_text(block, starter.split("\n")) for block in new)
    return "\n".join([*above, *_gap(above[::-1]), added, *_gap(below), *below, ""])


def _missing(earlier: str, starter: str) -> list[_Block]:
    """The functions that it lacks, and the imports and constants that those use."""
    theirs = {function.name for function in outline_of(earlier).functions}
    for block in _blocks(earlier):
        theirs |= {block.definition, *block.sets}
    given = _blocks(starter)
    # A game that does without main() has its loop somewhere else.
    stubs = [block for block in given if block.definition not in {"", "main", *theirs}]
    used = {name for block in stubs for name in block.names} - theirs
    return [block for block in given if block in stubs or block.sets & used]


def _place(source: str, lines: list[str], names: set[str]) -> int:
    """How many lines stay above the stubs, which must come before all that could use them."""
    blocks = _blocks(source)
    above = list(takewhile(lambda block: not _could_use(block, names), blocks))
    if len(above) == len(blocks):
        return len(lines)
    if not blocks[len(above)].definition and not tree_or_empty(Program("", source)).body:
        # This line may have strayed out of the function above, so do not part them.
        last = [number for number, block in enumerate(above) if block.definition]
        above = above[: last[-1]] if last else above
    if any(block.definition for block in above):
        return _end(above[-1], lines)
    return blocks[len(above)].statements[0].line - 1  # so "# Name:" stays above all code


def _could_use(block: _Block, names: set[str]) -> bool:
    """Or could bring the student's own function of that name, which must then win."""
    if block.definition:
        return block.definition == "main"
    if block.head.first_word in _IMPORT_WORDS:
        return bool(_OWN_STAR_IMPORT.match(block.head.code)) and "__future__" not in block.names
    is_constant = block.sets and not block.head.calls and not block.names & names
    return not is_constant and block.head.code != '""'


def _blocks(source: str) -> list[_Block]:
    blocks: list[_Block] = []
    for statement in outline_of(source).statements:
        if not blocks or not (statement.indent or blocks[-1].statements[-1].code[0] == "@"):
            blocks.append(_Block([]))
        blocks[-1].statements.append(statement)
    return blocks


def _end(block: _Block, lines: list[str]) -> int:
    """Its last line, with the indented comments that follow its code."""
    last = block.statements[-1].last_line
    inside = takewhile(lambda line: line[:1] in " \t" and line.strip()[:1] in "#", lines[last:])
    return last + "\n".join(["", *inside]).rstrip().count("\n")


def _text(block: _Block, lines: list[str]) -> str:
    """With the comments just above it, such as a lesson's heading."""
    first = block.statements[0].line - 1
    comments = list(takewhile(lambda line: line.startswith("#"), lines[:first][::-1]))
    return "\n".join(lines[first - len(comments) : _end(block, lines)])


def _gap(nearest_first: list[str]) -> list[str]:
    """The empty lines that make up two, between the stubs and these lines."""
    empty = len(list(takewhile(lambda line: not line.strip(), nearest_first)))
    return [""] * (2 - empty) if nearest_first else []
