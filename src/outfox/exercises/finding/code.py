"""A program's tree beside its text, with the words and phrases that the program itself uses."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import TypeGuard

from outfox.exercises.finding.candidates import Edit
from outfox.runner.guard.counters import Function
from outfox.runner.program import Program

Node = ast.expr | ast.stmt
Loop = ast.For | ast.While

LONGEST_KEY = 8  # characters of a text that is compared, and is no message
_MOST_WORDS = 30  # of each sort, in one scope


class Code:
    def __init__(
        self, program: Program, commands: Sequence[str], texts: Sequence[str] = ()
    ) -> None:
        """`texts` are those that the exercise has shown to the learner, such as a game's keys."""
        self.program = program
        self.commands = commands
        self._texts = texts
        self.parent = {
            child: node for node in program.nodes for child in ast.iter_child_nodes(node)
        }
        self.functions = {n.name: n for n in program.nodes if isinstance(n, Function)}
        self._bytes = [line.encode(errors="replace") for line in program.lines]
        self._scopes: dict[ast.AST, Scope] = {}

    @cached_property
    def statements(self) -> list[ast.stmt]:
        found = (node for node in self.program.nodes if isinstance(node, ast.stmt))
        return sorted(found, key=lambda node: (node.lineno, node.col_offset))

    @cached_property
    def short_texts(self) -> Counter[str]:
        """Such as the keys of a game and the marks on its map, and how often each is written."""
        values = (node.value for node in self.program.nodes if isinstance(node, ast.Constant))
        own = Counter(value for value in values if isinstance(value, str))
        short = (each for each in dict.fromkeys([*self._texts, *own]) if len(each) <= LONGEST_KEY)
        return Counter({text: own[text] for text in islice(short, 2 * _MOST_WORDS)})

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """From its parent outwards."""
        while node in self.parent:
            yield (node := self.parent[node])

    def scope_of(self, node: ast.AST) -> "Scope":
        """That of a function is its own."""
        owners = (each for each in [node, *self.around(node)] if isinstance(each, Function))
        owner = next(owners, self.program.tree)
        if owner not in self._scopes:
            self._scopes[owner] = Scope(self, owner)
        return self._scopes[owner]

    def text(self, node: Node) -> str:
        if node.lineno != node.end_lineno:
            return ast.unparse(node)
        return self._bytes[node.lineno - 1][node.col_offset : node.end_col_offset].decode()

    def replaced(self, node: Node, text: str) -> Edit:
        before = self._bytes[node.lineno - 1][: node.col_offset].decode()
        after = self._bytes[last_line(node) - 1][node.end_col_offset :].decode()
        gone: Edit = {line: [] for line in range(node.lineno, last_line(node) + 1)}
        return {**gone, node.lineno: [before + text + after]}

    def with_operator(self, whole: Node, left: Node, right: Node, operator: str) -> str:
        """The text of `whole`, which is on one line, with this between two of its parts."""
        line = self._bytes[whole.lineno - 1]
        gap = line[left.end_col_offset : right.col_offset].decode()
        gap = re.sub(r"\s*[^\s()]+(\s+[^\s()]+)?\s*", f" {operator} ", gap, count=1)
        before = line[whole.col_offset : left.end_col_offset].decode()
        return before + gap + line[right.col_offset : whole.end_col_offset].decode()

    def with_parts(self, whole: Node, texts: Mapping[ast.expr, str]) -> str:
        """Likewise, with these in place of some of its parts, which are given from the left."""
        line, start, text = self._bytes[whole.lineno - 1], whole.col_offset, ""
        for part, new in texts.items():
            text += line[start : part.col_offset].decode() + new
            start = part.end_col_offset or start
        return text + line[start : whole.end_col_offset].decode()


class Scope:
    """A function, or the lines outside all functions."""

    def __init__(self, code: Code, owner: ast.AST) -> None:
        self._code = code
        self.owner = owner
        self.nodes = sorted(
            (node for node in _within(owner) if isinstance(node, Node)),
            key=lambda node: (node.lineno, node.col_offset),
        )
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        self.reads = Counter(name.id for name in names if isinstance(name.ctx, ast.Load))
        self.stores = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
        self.parameters = parameters_of(owner) if isinstance(owner, Function) else []

    @cached_property
    def variables(self) -> list[str]:
        """Its own first, and then those that the whole program shares."""
        nodes = self._code.program.nodes
        shared = [name for node in nodes if isinstance(node, ast.Global) for name in node.names]
        top = self._code.scope_of(self._code.program.tree).stores
        fields = [self._code.text(node) for node in nodes if _is_own_field(node)]
        own = [*self.parameters, *self.stores, *(fields if "self" in self.parameters else ())]
        return list(dict.fromkeys([*own, *shared, *top]))[:_MOST_WORDS]

    @cached_property
    def phrases(self) -> Sequence[ast.expr]:
        """Its items and calls, such as `words[0]` and `len(word)`, each once."""
        kinds = ast.Subscript | ast.Call | ast.BinOp
        values = (node for node in self.nodes if isinstance(node, kinds) and self._is_value(node))
        return list({self._code.text(node): node for node in values}.values())[:_MOST_WORDS]

    @cached_property
    def conditions(self) -> list[str]:
        tests = (node for node in self.nodes if isinstance(node, ast.Compare))
        return list(dict.fromkeys(map(self._code.text, tests)))[:_MOST_WORDS]

    def knows(self, node: ast.AST) -> bool:
        """Whether every name in some code, from anywhere in the program, means something here."""
        known = {*self.variables, *self._code.functions, *self._code.commands}
        return all(name in known or name in vars(builtins) for name in names_in(node))

    def _is_value(self, node: ast.expr) -> bool:
        is_dropped = isinstance(self._code.parent[node], ast.Expr)
        return not is_dropped and "input" not in names_in(node) and len(self._code.text(node)) < 40


def last_line(node: Node) -> int:
    return node.end_lineno or node.lineno


def head_of(statement: ast.stmt) -> range:
    """Its lines, less those of any block that it opens."""
    body = getattr(statement, "body", None)
    end = max(body[0].lineno, statement.lineno + 1) if body else last_line(statement) + 1
    return range(statement.lineno, end)


def names_in(node: ast.AST) -> list[str]:
    return [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]


def parameters_of(function: Function) -> list[str]:
    return [each.arg for each in function.args.args]


def _within(node: ast.AST) -> Iterator[ast.AST]:
    """An f-string is left whole, since Pythons differ on where its parts are."""
    for child in ast.iter_child_nodes(node):
        yield child
        if isinstance(child, ast.JoinedStr):
            yield from (each for each in ast.walk(child) if isinstance(each, ast.Name))
        elif not isinstance(child, Function):
            yield from _within(child)


def _is_own_field(node: ast.AST) -> TypeGuard[ast.Attribute]:
    match node:
        case ast.Attribute(ast.Name("self"), _, ast.Store()):
            return True
    return False
