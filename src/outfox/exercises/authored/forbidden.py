"""Finds where a function, or code that it can reach, uses a name that its check forbids."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from outfox.exercises.authored.reports import Ban, Use
from outfox.exercises.failure import place_in
from outfox.runner.guard import counters
from outfox.runner.outline import reachable
from outfox.runner.program import Program, load

KEYWORDS: Mapping[str, tuple[type[ast.AST], ...]] = {
    "for": (ast.For, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    "while": (ast.While,),
    "if": (ast.If, ast.IfExp),
    "lambda": (ast.Lambda,),
    "import": (ast.Import, ast.ImportFrom),
    "global": (ast.Global,),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "try": (ast.Try,),
}

_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def uses(program: Program, bans: Mapping[str, Ban], given: Collection[str]) -> dict[str, Use]:
    """The first for each check. The files that were `given` are not the student's code."""
    folder = Path(program.folder or ".")
    paths = sorted(folder.rglob("*.py")) if program.folder else []
    names = [path.relative_to(folder).as_posix() for path in paths]
    others = [name for name in names if name not in (*given, Path(program.name).name)]
    code = Code([program, *(Program(name, load(folder / name).source) for name in others)])
    return {check: use for check, ban in bans.items() if (use := code.first_use(ban))}


class Code:
    def __init__(self, programs: list[Program]) -> None:
        self._file_of = {
            statement: program
            for program in programs
            for statement in counters.tree_or_empty(program).body
        }
        self._makers: dict[str, list[ast.stmt]] = defaultdict(list)  # of each global name
        for statement in self._file_of:
            for name in _made_by(statement):
                self._makers[name].append(statement)
        nodes = [node for statement in self._file_of for node in ast.walk(statement)]
        self._defined = {node.name for node in nodes if isinstance(node, _Definition)}
        self._defined |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        self._variables = {name for node in nodes for name in _stored(node)}
        self._called = {node.func for node in nodes if isinstance(node, ast.Call)}
        classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        self._members = {name for each in classes for s in each.body for name in _made_by(s)}
        self._members |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and _is_store(n)}
        self._modules = {Path(program.name).stem for program in programs}

    def first_use(self, ban: Ban) -> Use | None:
        starts = self._makers[ban.call] if ban.call else self._file_of
        reached = reachable(starts, self._needed_by)
        for statement, program in self._file_of.items():
            for node in ast.walk(statement) if statement in reached else ():
                name = next((name for name in self._used(node) if name in ban.names), None)
                if name and (place := place_in(program, getattr(node, "lineno", None))):
                    return Use(name, place)
        return None

    def _needed_by(self, statement: ast.stmt) -> Iterator[ast.stmt]:
        for node in ast.walk(statement):
            match node:
                case ast.Name(id=name) | ast.alias(name=name):
                    yield from self._makers.get(name, ())
                case ast.Attribute(attr=name):  # of another file
                    yield from (
                        s for s in self._makers.get(name, ()) if self._is_apart(s, statement)
                    )

    def _is_apart(self, one: ast.stmt, other: ast.stmt) -> bool:
        return self._file_of[one] is not self._file_of[other]

    def _used(self, node: ast.AST) -> Iterator[str]:
        """A beginner's own variable is often called sum or max, and that is no use of Python's."""
        yield from (word for word, kinds in KEYWORDS.items() if isinstance(node, kinds))
        match node:
            case ast.Name(id=name, ctx=ast.Load()) if name not in self._defined:
                if node in self._called or name not in self._variables:
                    yield name
            case ast.Attribute(attr=name, value=owner) if name not in self._members:
                if getattr(owner, "id", None) not in self._modules:
                    yield name
            case ast.Import(names=aliases):
                yield from (part for alias in aliases for part in alias.name.split("."))
            case ast.ImportFrom(module=str(module), names=aliases) if module not in self._modules:
                yield from [*module.split("."), *(a.name for a in aliases if a.asname)]


def _made_by(statement: ast.stmt) -> Iterator[str]:
    """A variable that is set outside the functions counts only if it could stand for a function."""
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield statement.name
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            yield from (alias.asname or alias.name.partition(".")[0] for alias in aliases)
        case ast.Assign(value=ast.Name() | ast.Attribute() | ast.Lambda(), targets=targets):
            yield from (name for target in targets for name in _stored(target))


def _stored(node: ast.AST) -> list[str]:
    return [node.id] if isinstance(node, ast.Name) and _is_store(node) else []


def _is_store(node: ast.Name | ast.Attribute) -> bool:
    return isinstance(node.ctx, ast.Store)
