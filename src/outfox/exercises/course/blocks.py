"""A lesson's code as the statements at its margin, and the names that each defines and uses."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from outfox.runner.guard.counters import tree_or_empty
from outfox.runner.outline import Statement, outline_of
from outfox.runner.program import Program
from outfox.runner.robot.lesson_code import names_set_by, outer_names


class Block(NamedTuple):
    """A statement at the margin, such as a def, with the lines that belong to it."""

    lines: range
    text: str
    defines: set[str]
    uses: set[str]
    is_function: bool
    is_import: bool


def blocks_of(code: str) -> Iterator[Block]:
    outline, lines = outline_of(code), code.split("\n")
    names = {function.line: function.name for function in outline.matching(".*")}
    groups: list[list[Statement]] = []
    for statement in outline.statements:
        if not groups or not (statement.indent or groups[-1][-1].code.startswith("@")):
            groups.append([])
        groups[-1].append(statement)
    for group in groups:
        first, last = group[0].line, group[-1].last_line
        text = "\n".join(lines[first - 1 : last])
        # A function is known even if Python cannot read it, so that its error gets explained.
        functions = {names[each.line] for each in group if each.line in names}
        nodes = tree_or_empty(Program("", text)).body
        uses = map(outer_names, nodes) if nodes else (each.names for each in group)
        yield Block(
            range(first, last + 1),
            text,
            defines=functions.union(*map(names_set_by, nodes)),
            uses=set[str]().union(*uses),
            is_function=bool(functions),
            is_import=any(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes),
        )
