"""Repairs that move, add or remove a whole line, or change its first word."""

import ast
import builtins
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from outfox.exercises.finding.candidates import Candidate, Edit, Slip
from outfox.exercises.finding.code import (
    Code,
    Loop,
    Scope,
    head_of,
    last_line,
    names_in,
    parameters_of,
)
from outfox.runner.explain.syntax.line import indent_of
from outfox.runner.guard.counters import Function

_OTHER_WORDS = {
    "if": {"elif": 3.0, "while": 3.0},
    "elif": {"if": 2.0},
    "while": {"if": 3.5},
    "break": {"continue": 2.5, "return": 3.0},
    "continue": {"break": 2.5, "return": 3.5},
    "return": {"break": 3.5, "continue": 3.5},
    "pass": {"continue": 2.5, "break": 3.0, "return": 3.0},
}
_FURTHEST = 40  # lines that a statement is moved
_BONUS_AT_A_PASS = 2  # it holds the place of a step
_FIRST_VALUES = "0", '""', "[]", "{}", "False", "True", "None", "1"
_Jump = ast.Return | ast.Break | ast.Continue
_Step = ast.Assign | ast.AugAssign | ast.Expr


class Gap(NamedTuple):
    """A place in a block where a statement could stand."""

    owner: ast.AST
    block: list[ast.stmt]
    place: int  # how many of the block's statements are above
    after: int  # the number of the line above
    indent: str

    @property
    def above(self) -> ast.stmt | None:
        return self.block[self.place - 1] if self.place else None

    @property
    def is_at_end(self) -> bool:
        return self.place == len(self.block)

    @property
    def near(self) -> range:
        return head_of(self.above or self.block[0])


class Lines:
    """The repairs of one scope."""

    def __init__(self, code: Code, scope: Scope) -> None:
        self._code, self._scope = code, scope
        self._lines = code.program.lines
        self._statements = [each for each in scope.nodes if isinstance(each, ast.stmt)]
        handlers = [each for s in self._statements for each in getattr(s, "handlers", ())]
        owners = [scope.owner, *(s for s in self._statements if not isinstance(s, Function))]
        self.gaps = [gap for owner in [*owners, *handlers] for gap in self._gaps_in(owner)]

    def changes(self, statement: ast.stmt) -> Iterator[Candidate]:
        line, head = statement.lineno, head_of(statement)
        text = self._lines[line - 1]
        word = (re.findall(r"\w+", text) or [""])[0]
        if not self._starts_its_line(statement) or isinstance(statement, Function | ast.ClassDef):
            return
        own = next((gap for gap in self.gaps if gap.above is statement), None)
        above = head_of(own.block[own.place - 2]) if own and own.place > 1 else ()
        outer = self._code.parent[statement]
        near = [*head, *above, *(head_of(outer) if isinstance(outer, ast.stmt) else ())]
        for other, cost in _OTHER_WORDS.get(word, {}).items():
            yield Candidate(line, Slip.KEYWORD, cost, {line: [text.replace(word, other, 1)]}, near)
        if own and not isinstance(statement, ast.Pass | ast.Import | ast.ImportFrom):
            yield from self._moves(statement, own, near)
            cost = 3.5 if _is_reset(statement) or isinstance(statement, _Jump) else 5
            yield Candidate(line, Slip.EXTRA, cost, self._without(statement, own), head)

    def additions(self, gap: Gap) -> Iterator[Candidate]:
        if isinstance(gap.above, _Jump) or not gap.after:
            return
        line = next((n for n in range(gap.after, 0, -1) if self._has_code(n)), gap.after)
        if gap.place < len(gap.block) and isinstance(gap.block[gap.place], ast.Pass):
            return  # the next gap stands for both
        for text, cost in self._missing_in(gap):
            edit = self._filled(gap, [gap.indent + text], {})
            cost -= _BONUS_AT_A_PASS * isinstance(gap.above, ast.Pass)
            yield Candidate(line, Slip.MISSING, cost, edit, gap.near)

    def _gaps_in(self, owner: ast.AST) -> Iterator[Gap]:
        for field in "body", "orelse":
            block = getattr(owner, field, None)
            if not block or not self._starts_its_line(block[0]) or self._is_elif(block[0]):
                continue
            indent = indent_of(self._lines[block[0].lineno - 1])
            for place, after in enumerate([block[0].lineno - 1, *map(last_line, block)]):
                yield Gap(owner, block, place, after, indent)

    def _moves(self, statement: ast.stmt, own: Gap, near: list[int]) -> Iterator[Candidate]:
        first, last = statement.lineno, last_line(statement)
        loops = self._loops_around(own.owner)
        for gap in self.gaps:
            is_same = gap.block is own.block and gap.place in (own.place - 1, own.place)
            is_inside = gap.owner is statement or statement in self._code.around(gap.owner)
            if is_same or is_inside or abs(gap.after - first) > _FURTHEST:
                continue
            others = self._loops_around(gap.owner)
            slip = Slip.PLACE
            if len(others) != len(loops):
                slip = Slip.ONCE if len(others) > len(loops) else Slip.REPEATED
            texts = (self._lines[line - 1] for line in range(first, last + 1))
            moved = [gap.indent + text.removeprefix(own.indent) for text in texts]
            edit = self._filled(gap, moved, self._without(statement, own))
            cost = self._cost_of_moving(statement, own, gap)
            yield Candidate(first, slip, cost, edit, [*near, *gap.near])

    def _cost_of_moving(self, statement: ast.stmt, own: Gap, gap: Gap) -> float:
        top, bottom = sorted([gap.after, statement.lineno])
        between = range(top + 1 if top == gap.after else last_line(statement) + 1, bottom + 1)
        passed = [n for n in between if self._has_code(n) and n != statement.lineno]
        if not passed:
            return 2.0  # only its indent changes
        if isinstance(own.owner, Loop) and own.owner in gap.block[gap.place : gap.place + 1]:
            return 1.5 if _is_reset(statement) else 3.0  # to just above its loop
        if isinstance(gap.owner, Loop) and gap.owner in own.block and gap.place == 0:
            is_missed = _calls_in(statement) - _calls_in(gap.owner)
            return 1.0 if is_missed else 3.0  # into a loop, as its first line
        is_swap = gap.block is own.block and gap.place in (own.place - 2, own.place + 1)
        return 3.5 if is_swap else 5.5 + min(len(passed), 20) / 5

    def _filled(self, gap: Gap, texts: list[str], edit: Edit) -> Edit:
        line = max(gap.after, 1)
        there = edit.get(line, [self._lines[line - 1]])
        return {**edit, line: [*there, *texts] if gap.after else [*texts, *there]}

    def _without(self, statement: ast.stmt, own: Gap) -> Edit:
        gone: Edit = {line: [] for line in range(statement.lineno, last_line(statement) + 1)}
        return {**gone, statement.lineno: [f"{own.indent}pass"] * (len(own.block) == 1)}

    def _missing_in(self, gap: Gap) -> Iterator[tuple[str, float]]:
        scope, is_function = self._scope, isinstance(self._scope.owner, Function)
        if gap.is_at_end and self._loops_around(gap.owner):
            yield from [("continue", 4.0), ("break", 4.0)]
        if gap.is_at_end and is_function:
            cost = 3.0 if gap.owner is scope.owner else 4.5
            yield from ((f"return{value}", cost) for value in ("", " True", " False"))
            yield from ((f"return {name}", cost + 1) for name in [*scope.stores, *scope.parameters])
        if gap.owner is scope.owner and gap.place == 0 and is_function:
            yield from self._globals()
        for name, line in self._unset.items():
            if gap.place < len(gap.block) and gap.after < line <= last_line(gap.block[-1]):
                cost = 3.0 + 2 * len(self._loops_around(gap.owner)) + min(line - gap.after, 10) / 10
                yield from ((f"{name} = {value}", cost) for value in _FIRST_VALUES)
        for text, cost in self._steps:
            yield text, cost - gap.is_at_end / 2 - self._follows_on(text, gap)

    @cached_property
    def _unset(self) -> dict[str, int]:
        """Each variable that is used above any line that sets it, with the line of that use."""
        code, scope = self._code, self._scope
        first: dict[str, int] = {}
        given = {*scope.parameters, *code.functions, *code.commands, *vars(builtins)}
        given.update(*(each.names for each in self._statements if isinstance(each, ast.Global)))
        for statement in self._statements:
            parts = [n for n in ast.walk(statement) if isinstance(n, ast.Name)]
            names = [name for name in parts if name.lineno in head_of(statement)]
            read = [n for n in names if isinstance(n.ctx, ast.Load) or n is _updated(statement)]
            first |= {n.id: n.lineno for n in read if n.id not in {*given, *first}}
            given.update(name.id for name in names)
        imported = {n.asname or n.name for n in code.program.nodes if isinstance(n, ast.alias)}
        known = imported.union(scope.variables) - scope.stores.keys()
        return {name: line for name, line in first.items() if name not in known}

    def _follows_on(self, text: str, gap: Gap) -> bool:
        """Whether it uses what the line above has just made, or has asked about."""
        above = gap.above or gap.owner
        made = getattr(above, "targets", None) or [getattr(above, "test", ast.Pass())]
        return not set(re.findall(r"\w+", text)).isdisjoint(names_in(made[0]))

    def _globals(self) -> Iterator[tuple[str, float]]:
        code, scope = self._code, self._scope
        shared = code.scope_of(code.program.tree).variables
        names = [name for name in scope.stores if name in shared and name not in scope.parameters]
        for chosen in dict.fromkeys([", ".join(names), *names]) if names else ():
            yield f"global {chosen}", 1.5

    @cached_property
    def _steps(self) -> list[tuple[str, float]]:
        """Those that the program takes elsewhere, and those that its idle parts call for."""
        code, scope = self._code, self._scope
        steps = {
            code.text(each): 7.0
            for each in code.statements
            if isinstance(each, _Step) and each.lineno == each.end_lineno and scope.knows(each)
        }
        for name, value in self._unchanged():
            if isinstance(value, ast.Constant) and isinstance(value.value, bool):
                steps[f"{name} = {not value.value}"] = 4.5
            elif isinstance(value, ast.List) or code.text(value) == "set()":
                verb = "append" if isinstance(value, ast.List) else "add"
                steps |= {f"{name}.{verb}({other})": 6.0 for other in scope.variables}
            elif code.text(value) in ('""', "''"):
                steps |= {f"{name} += {other}": 6.5 for other in scope.variables}
            elif isinstance(value, ast.Constant | ast.Call):
                cost = 5.0 if isinstance(value, ast.Constant) else 7.0
                steps |= dict.fromkeys([f"{name} += 1", f"{name} -= 1"], cost)
        for name in scope.stores:
            own = (
                s
                for s in self._statements
                if isinstance(s, ast.Assign) and name == code.text(s.targets[0])
            )
            if scope.reads[name] == sum(names_in(each.value).count(name) for each in own):
                steps[f"print({name})"] = 4.5  # it is worked out, and never used
        used = names_in(code.program.tree)
        for name, function in code.functions.items():
            if name not in used and set(parameters_of(function)) <= set(scope.variables):
                steps[f"{name}({', '.join(parameters_of(function))})"] = 5.5
        steps |= {f"{name}()": 5.5 for name in code.commands}
        return list(steps.items())

    def _unchanged(self) -> Iterator[tuple[str, ast.expr]]:
        """Each variable that is given a first value, and never another."""
        for statement in self._statements:
            match statement:
                case ast.Assign([ast.Name(name)], value) if self._scope.stores[name] == 1:
                    if not re.search(rf"\b{name}\.(append|add)\(", self._code.program.source):
                        yield name, value

    def _loops_around(self, node: ast.AST) -> list[ast.AST]:
        chain = takewhile(
            lambda each: each is not self._scope.owner, [node, *self._code.around(node)]
        )
        return [each for each in chain if isinstance(each, Loop)]

    def _starts_its_line(self, statement: ast.stmt) -> bool:
        return len(indent_of(self._lines[statement.lineno - 1])) == statement.col_offset

    def _is_elif(self, statement: ast.stmt) -> bool:
        return (
            isinstance(statement, ast.If) and self._lines[statement.lineno - 1].lstrip()[0] == "e"
        )

    def _has_code(self, line: int) -> bool:
        return self._lines[line - 1].strip()[:1] not in ("", "#")


def _updated(statement: ast.stmt) -> ast.expr | None:
    return statement.target if isinstance(statement, ast.AugAssign) else None


def _is_reset(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and not names_in(statement.value)


def _calls_in(code: ast.AST) -> set[str]:
    return {ast.unparse(node.func) for node in ast.walk(code) if isinstance(node, ast.Call)}
