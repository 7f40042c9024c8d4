"""What a rule for quiet mistakes is told about a program, and what it answers."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from outfox.runner.explain.mistakes import Vocabulary
from outfox.runner.guard.counters import Function
from outfox.runner.program import Program
from outfox.wording import shortened

Code = ast.stmt | ast.expr


class Edit(NamedTuple):
    """Columns count bytes, as those of a syntax tree do."""

    start: tuple[int, int]
    end: tuple[int, int]
    text: str


class Finding(NamedTuple):
    line: int
    advice: str
    repair: tuple[Edit, ...] = ()


class Scope:
    """One function, or the top level of the file, without the functions inside it."""

    def __init__(self, root: ast.AST, vocabulary: Vocabulary, top: "Scope | None" = None) -> None:
        self.vocabulary, self.top = vocabulary, top or self
        self.name = root.name if isinstance(root, Function) else None
        self.nodes = list(within(root))
        self.parent = {part: node for node in self.nodes for part in ast.iter_child_nodes(node)}
        self.functions = {
            node.name: node
            for node in self.nodes
            if isinstance(node, Function) and node is not root
        }
        # What each variable is ever given. None stands for a value that cannot be seen.
        self.values: dict[str, list[ast.expr | None]] = defaultdict(list)
        for node in self.nodes:
            if isinstance(node, ast.arg):
                self.values[node.arg].append(None)
            elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                parent = self.parent[node]
                self.values[node.id].append(
                    getattr(parent, "value", None) if _is_plain(parent) else None
                )
        self.shared: set[str] = top.shared if top else shared_names(root)

    def of(self, function: Function) -> "Scope":
        return Scope(function, self.vocabulary, self.top)

    def given_to(self, name: str) -> list[ast.expr | None]:
        if name in self.shared:
            return [None]
        return self.values.get(name) or [None]

    def has_variable(self, name: str) -> bool:
        return name in self.values or name in self.top.values

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return next(part for part in self.around(node) if isinstance(part, ast.stmt))


def within(*roots: ast.AST) -> Iterator[ast.AST]:
    """These nodes and all their parts, but not the parts of a function or class among those."""
    waiting = [*roots]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, Function | ast.ClassDef) or node is roots[0]:
            waiting += ast.iter_child_nodes(node)


def names_in(nodes: Iterable[ast.AST], use: type[ast.expr_context] = ast.Load) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def shared_names(tree: ast.AST) -> set[str]:
    """Those that some function declares global or nonlocal."""
    lines = (node for node in ast.walk(tree) if isinstance(node, ast.Global | ast.Nonlocal))
    return {name for line in lines for name in line.names}


def uses_of(name: str, nodes: Iterable[ast.AST]) -> list[ast.Name]:
    return [node for node in nodes if isinstance(node, ast.Name) and node.id == name]


def name_of(node: ast.AST) -> str:
    """That of a variable or an attribute. Other nodes have none."""
    return getattr(node, "id", None) or getattr(node, "attr", "")


def rewritten(node: Code, reason: str, text: str) -> Finding:
    """A mistake that is mended by writing `text` in place of `node`."""
    return Finding(node.lineno, f"{reason} Write: {shortened(text, 100)}", (swap(node, text),))


def swap(node: Code, text: str) -> Edit:
    return Edit((node.lineno, node.col_offset), _end(node), text)


def line_after(node: Code, text: str, level_with: Code) -> Edit:
    return Edit(_end(node), _end(node), f"\n{' ' * level_with.col_offset}{text}")


def repaired(program: Program, edits: Iterable[Edit]) -> Program:
    lines = [line.encode(errors="replace") for line in program.lines]
    for (first, start), (last, end), text in sorted(edits, reverse=True):
        if lines[first - 1].startswith(b"\t"):
            text = "\n".join(_with_tabs(part) for part in text.split("\n"))
        new = text.encode(errors="replace")
        lines[first - 1 : last] = [lines[first - 1][:start] + new + lines[last - 1][end:]]
    return replace(program, source=b"\n".join(lines).decode(errors="replace"))


def _with_tabs(line: str) -> str:
    code = line.lstrip(" ")
    return "\t" * (len(line) - len(code)) + code


def _end(node: Code) -> tuple[int, int]:
    return node.end_lineno or node.lineno, node.end_col_offset or 0


def _is_plain(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr)
