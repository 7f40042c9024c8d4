"""Finds code that Python accepts, but that does not do what its writer meant."""

import ast
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from outfox.runner.explain.mistakes import Mistake, Vocabulary, closest
from outfox.runner.explain.quiet import conditions, loops, results
from outfox.runner.explain.quiet.findings import Finding, Scope, names_in, repaired
from outfox.runner.guard.counters import Function, has_body, tree_or_empty
from outfox.runner.outline import reachable
from outfox.runner.program import Program

_RULES = (*conditions.RULES, *results.RULES, *loops.RULES)
_MOST_NODES = 20_000  # some 2,000 lines
_MOST_FINDINGS = 50
_MOST_SUSPECTS = 4  # each costs a run of the program


class Suspect(NamedTuple):
    mistake: Mistake
    mended: Program  # the program with this one mistake put right


class QuietMistakes:
    """The likely mistakes in a program, each filed under the function that it spoils."""

    def __init__(self, tree: ast.Module, vocabulary: Vocabulary) -> None:
        if next(islice(ast.walk(tree), _MOST_NODES, None), None):
            tree = ast.Module([], [])
        self._vocabulary = vocabulary
        self._functions = {node.name: node for node in tree.body if isinstance(node, Function)}
        self._used = {name: names_in(ast.walk(node)) for name, node in self._functions.items()}
        self._read = names_in(ast.walk(tree))
        self._found: list[tuple[str | None, Finding]] = [
            *self._misnamed(),
            *self._defined_twice(tree),
            *self._nested(),
            *self._hiding_commands(),
        ]
        with suppress(RecursionError):  # an expression too deep to write out
            self._found += islice(self._by_rules(tree), _MOST_FINDINGS)

    def affecting(self, functions: Iterable[str] | None = None) -> list[Mistake]:
        """Those at the top level, in these functions, or in any function that they use."""
        return [Mistake(line, advice) for line, advice, _ in self._findings(functions)]

    def suspects(self, program: Program, functions: Iterable[str] | None = None) -> list[Suspect]:
        """The first few that can be put right. A mended program is the learner's: guard it."""
        mendable = [finding for finding in self._findings(functions) if finding.repair]
        suspects = [
            Suspect(Mistake(line, advice), repaired(program, repair))
            for line, advice, repair in mendable[:_MOST_SUSPECTS]
        ]
        return [suspect for suspect in suspects if tree_or_empty(suspect.mended).body]

    def cause(
        self,
        program: Program,
        is_cured: Callable[[Program], bool],
        functions: Iterable[str] | None = None,
    ) -> Mistake | None:
        """The mistake behind a loss: `is_cured` runs a mended program, to see if the loss is gone.

        Where it takes several repairs together, the cause is the first of those mistakes.
        """
        functions = None if functions is None else tuple(functions)
        for mistake, mended in (suspects := self.suspects(program, functions)):
            if is_cured(mended):
                return mistake
        if len(suspects) < 2:
            return None
        mistakes = [suspect.mistake for suspect in suspects]
        repairs = {Mistake(*f[:2]): f.repair for f in self._findings(functions)}

        def is_cured_without(left_out: Mistake | None) -> bool:
            edits = [edit for m in mistakes if m != left_out for edit in repairs[m]]
            mended = repaired(program, edits)
            return bool(tree_or_empty(mended).body) and is_cured(mended)

        if not is_cured_without(None):
            return None
        return next((mistake for mistake in mistakes if not is_cured_without(mistake)), None)

    def _findings(self, functions: Iterable[str] | None) -> list[Finding]:
        if functions is None:
            return sorted({finding for _, finding in self._found})
        reached = reachable(functions, lambda name: self._used.get(name, ()))
        return sorted({found for owner, found in self._found if owner is None or owner in reached})

    def _by_rules(self, tree: ast.Module) -> Iterator[tuple[str | None, Finding]]:
        top = Scope(tree, self._vocabulary)
        scopes: list[tuple[str | None, Scope]] = [(None, top)]
        for statement in tree.body:
            owner = statement.name if isinstance(statement, Function) else None
            if owner is None or self._functions[owner] is statement:
                functions = (node for node in ast.walk(statement) if isinstance(node, Function))
                scopes += [(owner, top.of(node)) for node in functions]
        for owner, scope in scopes:
            for node in scope.nodes:
                if isinstance(node, ast.stmt | ast.expr) and node in scope.parent:
                    yield from ((owner, found) for rule in _RULES if (found := rule(node, scope)))

    def _misnamed(self) -> Iterator[tuple[str, Finding]]:
        expected = self._vocabulary.functions
        for name, node in self._functions.items():
            if name in expected or name in self._read or not has_body(node):
                continue
            meant = closest(name, expected, self._vocabulary.synonyms)
            if meant and not (meant in self._functions and has_body(self._functions[meant])):
                advice = f"outfox never runs a function called {name}. Did you mean {meant}?"
                yield meant, Finding(node.lineno, advice)

    def _defined_twice(self, tree: ast.Module) -> Iterator[tuple[str, Finding]]:
        for node in tree.body:
            if isinstance(node, Function) and (last := self._functions[node.name]) is not node:
                advice = (
                    f"{node.name} is defined twice, here and on line {node.lineno}. Python keeps "
                    "only this last one. Delete the one you don't want, or rename it."
                )
                yield node.name, Finding(last.lineno, advice)

    def _nested(self) -> Iterator[tuple[str, Finding]]:
        missing = set(self._vocabulary.functions) - set(self._functions)
        for outer in self._functions.values():
            for node in ast.walk(outer):
                if not isinstance(node, Function) or node is outer:
                    continue
                if node.name in missing:
                    advice = (
                        f"{node.name} is inside {outer.name}, where outfox cannot find it. "
                        "Move its def to the very start of the line."
                    )
                    yield node.name, Finding(node.lineno, advice)
                elif _is_never_called(node, outer):
                    advice = (
                        f"The lines under this second def never run, because nothing calls "
                        f"{node.name}(). If they are meant for {outer.name}(), delete this line."
                    )
                    yield outer.name, Finding(node.lineno, advice)

    def _hiding_commands(self) -> Iterator[tuple[str, Finding]]:
        commands = set(self._vocabulary.listed_commands)
        for name, node in self._functions.items():
            wraps_a_command = (self._used[name] - {name}) & set(self._vocabulary.commands)
            if name in commands and not wraps_a_command:
                advice = (
                    f"{name} is already a command, and this function takes its place. "
                    "Delete your own, or give it another name."
                )
                yield name, Finding(node.lineno, advice)


def _is_never_called(inner: Function, outer: Function) -> bool:
    is_plain = inner in outer.body and not inner.decorator_list
    return is_plain and inner.name not in names_in(ast.walk(outer))
