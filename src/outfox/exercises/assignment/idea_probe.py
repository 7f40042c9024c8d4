"""Reads a program for the ideas that it uses. It is a job, since parsing can crash Python."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from outfox.exercises.assignment.ideas import IdeasUsed, Request
from outfox.runner.connection import Link
from outfox.runner.guard import counters
from outfox.runner.guard.counters import Function
from outfox.runner.outline import reachable
from outfox.runner.program import Program

_SENSORS = {"ultrasonic", "light_sensor", "lightSensor", "boulder_ahead", "boulderAhead"}
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_TOP_LEVEL = "<top level>"


def run(program: Program, request: Request, link: Link) -> None:
    link.restart_watchdog()
    helpers = sorted(Path(program.folder).rglob("*.py")) if program.folder else []
    sources = [program.source, *(path.read_text(encoding="utf-8") for path in helpers)]
    link.send(IdeasUsed(list(ideas_used(sources, request.functions, request.starter))))


def ideas_used(sources: Iterable[str], asked_for: str, starter: str) -> Iterator[str]:
    """Only code counts that the student wrote, and that the functions `asked_for` can reach."""
    code = _own_code(sources, {line.strip() for line in starter.split("\n")})
    uses = {name: code.keys() & map(_name_in, nodes) for name, nodes in code.items()}
    entries = {name for name in code if re.fullmatch(f"{asked_for}|main|__init__", name)}
    reached = reachable({_TOP_LEVEL, *entries}, uses.__getitem__)
    nodes = [node for name in reached for node in code[name]]
    if any(isinstance(node, _LOOPS) for node in nodes):
        yield "loop"
    if uses[_TOP_LEVEL] - entries or any(uses[name] - {name} for name in reached - {_TOP_LEVEL}):
        yield "function"
    if any(name in reachable(uses[name], uses.__getitem__) for name in reached):
        yield "recursion"
    ignored = {node.value for node in nodes if isinstance(node, ast.Expr)}
    calls = [node for node in nodes if isinstance(node, ast.Call) and node not in ignored]
    if any(_name_in(call.func) in _SENSORS for call in calls):
        yield "sensor"


def _own_code(sources: Iterable[str], given_lines: set[str]) -> dict[str, list[ast.AST]]:
    """The nodes of each function that does something, and of the top level."""
    code: dict[str, list[ast.AST]] = {_TOP_LEVEL: []}
    for source in sources:
        program = Program("", source)
        waiting: list[tuple[str, ast.AST]] = [(_TOP_LEVEL, counters.tree_or_empty(program))]
        for owner, node in waiting:
            if isinstance(node, Function | ast.For | ast.While):
                lines = program.lines[node.lineno - 1 : node.end_lineno]
                if not counters.has_body(node) or {*map(str.strip, lines)} <= given_lines:
                    continue
            inner = node.name if isinstance(node, Function) else owner
            code.setdefault(inner, []).append(node)
            waiting += [(inner, child) for child in ast.iter_child_nodes(node)]
    return code


def _name_in(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name, ctx=ast.Load()):
            return name
    return None
