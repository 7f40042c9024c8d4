"""Small changes to a program's text, which keep every line where it is."""

import ast
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from outfox.runner.guard import counters
from outfox.runner.program import Program

_READ_WORDS = "open('words.txt').read(){}.split()"


class Wrapping(NamedTuple):
    node: ast.expr
    before: str
    after: str


def wrapped(program: Program, wrappings: Iterable[Wrapping]) -> Program:
    lines = [line.encode() for line in program.lines]  # Python counts columns in bytes
    insertions = []
    for node, before, after in wrappings:
        insertions.append((node.lineno, node.col_offset, before))
        insertions.append((node.end_lineno or 0, node.end_col_offset or 0, after))
    for number, column, text in sorted(insertions, reverse=True):
        line = lines[number - 1]
        lines[number - 1] = line[:column] + text.encode() + line[column:]
    return replace(program, source=b"\n".join(lines).decode())


def reading_a_file(program: Program) -> Program:
    """With the longest lists of words that are written in it read from a file instead."""
    nodes = ast.walk(counters.tree_or_empty(program))
    lists = {
        node: words for node in nodes if isinstance(node, ast.expr) and (words := _words_of(node))
    }
    most = max(map(len, lists.values()), default=0)
    changes = [
        Wrapping(node, "((", f") and {_READ_WORDS.format('.upper()' * words[0].isupper())})")
        for node, words in lists.items()
        if 2 * len(words) > most
    ]
    return wrapped(program, changes)


def _words_of(node: ast.expr) -> list[str]:
    match node:
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            texts = [item.value if isinstance(item, ast.Constant) else None for item in items]
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "split")):
            texts = [*text.replace(",", " ").split()]
        case _:
            return []
    words = [text for text in texts if isinstance(text, str) and text.isalpha() and len(text) > 1]
    return words if len(words) > max(2, 0.9 * len(texts)) else []
