"""A student's earlier program, with what a later assignment's starter adds to it."""

import re
from itertools import takewhile
from typing import NamedTuple

from outfox.exercises.exercise import Exercise
from outfox.runner.guard.counters import tree_or_empty
from outfox.runner.outline import Statement, outline_of
from outfox.runner.program import Program

_DEFINITION = re.compile(r"(?:async\s+)?(?:(?i:def)|class)\s+(\w+)")
_ASSIGNMENT = re.compile(r"([\w\s,]+?)\s*(?::[^=]+)?=(?!=)")
_YOURS_NOW = "# The function above was given to you. This one takes its place: write it yourself."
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


def continued(earlier: str, exercise: Exercise, starter: str) -> str:
    """The text to start from. Lines are only ever added, and none overrides the student's own.

    `starter` is the exercise's, which the page has ready since it cannot fill in a template.
    """
    if not earlier.strip():
        return starter
    source, fresh = earlier, starter.split("\n")
    for stub in _blocks(starter):
        if _is_no_longer_given(stub.definition, source, starter, exercise.starter_template()):
            given = [block for block in _blocks(source) if block.definition == stub.definition][-1]
            text = f"{_YOURS_NOW}\n{_text(stub, fresh)}"
            source = _inserted(source, _end(given, source.split("\n")), text)
    if not (new := _missing(source, starter)):
        return source
    lines = source.removesuffix("\n").split("\n")
    # A robot's functions are called by outfox, so their order does not matter.
    names = {block.definition for block in new}
    place = len(lines) if exercise.has_sensors else _place(source, lines, names)
    return _inserted(source, place, "\n\n\n".join(_text(block, fresh) for block in new))


def _is_no_longer_given(name: str, source: str, starter: str, template: str) -> bool:
    """Whether the student still has our own function, which it is now their task to write."""
    theirs, stub = outline_of(source).top_level.get(name), outline_of(starter).top_level.get(name)
    if not (theirs and stub and theirs.is_written) or stub.is_written:
        return False
    bodies = [[each.code for each in given.body] for given in outline_of(template).matching(name)]
    return [each.code for each in theirs.body] in bodies


def _inserted(source: str, place: int, text: str) -> str:
    lines = source.removesuffix("\n").split("\n")
    above, below = lines[:place], lines[place:]
    return "\n".join([*above, *_gap(above[::-1]), text, *_gap(below), *below, ""])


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
