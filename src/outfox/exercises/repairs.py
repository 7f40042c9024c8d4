"""Changes of one line that might put a program right. None counts until it has been checked.

To add a kind of repair, write a `Proposer` and list it in `FOR_HEAVY_LOSSES`.
"""

import ast
import builtins
import keyword
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from outfox.runner.explain.mistakes import Mistake, Vocabulary, closest
from outfox.runner.explain.quiet.findings import name_of, names_in
from outfox.runner.explain.quiet_mistakes import QuietMistakes
from outfox.runner.explain.running.modules import MODULES
from outfox.runner.explain.syntax.diagnosis import syntax_repairs
from outfox.runner.explain.syntax.line import indent_of
from outfox.runner.guard import counters
from outfox.runner.program import Program

LONGEST = 100_000  # characters; the marker's own process parses the program here

_MOST_OF_A_KIND = 3
_MOST_ODD_WORDS = 40
_METHODS = {name for kind in (str, list, dict, set, random) for name in dir(kind)}


class Proposal(NamedTuple):
    mistake: Mistake
    mended: Program  # still the learner's code, so it must be guarded
    is_quiet: bool = True  # if not, the error that Python raises on its line says it all


Proposer = Callable[[Program, Vocabulary], Iterable[Proposal]]


def quiet_mistakes(program: Program, vocabulary: Vocabulary) -> Iterator[Proposal]:
    for suspect in QuietMistakes(counters.tree_or_empty(program), vocabulary).suspects(program):
        yield Proposal(*suspect)


def syntax_errors(program: Program, vocabulary: Vocabulary) -> Iterator[Proposal]:
    for mistake, text in islice(syntax_repairs(program, vocabulary), _MOST_OF_A_KIND):
        yield Proposal(mistake, _with_lines(program, {mistake.line or 0: [text]}), is_quiet=False)


def misspellings(program: Program, vocabulary: Vocabulary) -> Iterator[Proposal]:
    """A name that is on one line only, and is nearly one that means something."""
    return islice(_misspellings(program, vocabulary), _MOST_OF_A_KIND)


def _misspellings(program: Program, vocabulary: Vocabulary) -> Iterator[Proposal]:
    lines_of: dict[str, set[int]] = defaultdict(set)
    attributes = set()
    for node in ast.walk(counters.tree_or_empty(program)):
        if isinstance(node, ast.Attribute):
            attributes.add(node.attr)
            lines_of[node.attr].add(node.end_lineno or node.lineno)
        elif isinstance(node, ast.Name):
            lines_of[node.id].add(node.lineno)
        elif isinstance(node, ast.arg):
            lines_of[node.arg].add(node.lineno)
        elif isinstance(node, ast.alias):
            lines_of[node.asname or node.name].add(node.lineno)
        elif isinstance(node, counters.Function | ast.ClassDef):
            lines_of[node.name].add(node.lineno)
    given = [*vocabulary.functions, *vocabulary.commands, *keyword.kwlist, *vars(builtins)]
    known = {*given, *MODULES, *_METHODS}
    odd = [(min(at), word) for word, at in lines_of.items() if len(at) == 1 and word not in known]
    for line, word in sorted(odd)[:_MOST_ODD_WORDS]:
        methods = sorted(_METHODS) if word in attributes else []
        if meant := closest(word, [*methods, *lines_of, *given], vocabulary.synonyms):
            text = re.sub(rf"\b{re.escape(word)}\b", meant, program.text_of(line))
            advice = f"The name {word} is used nowhere else. Did you mean {meant}?"
            yield Proposal(Mistake(line, advice), _with_lines(program, {line: [text]}), False)


def missing_lines(program: Program, vocabulary: Vocabulary) -> Iterator[Proposal]:
    """An import, or the call that starts a game."""
    tree = counters.tree_or_empty(program)
    nodes = list(ast.walk(tree))
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    made = {*imported, *names_in(nodes, ast.Store), *(function.name for function in functions)}
    imports = {name: f"import {name}" for name in MODULES}
    if "*" not in imported:
        imports |= dict.fromkeys(vocabulary.commands, f"from {vocabulary.module} import *")
    unknown = [n for n in nodes if isinstance(n, ast.Name) and n.id in imports and n.id not in made]
    if first := min(unknown, key=lambda name: name.lineno, default=None):
        advice = f"This needs an import. At the top, write: {imports[first.id]}"
        mended = _with_lines(program, {1: [imports[first.id], program.text_of(1)]})
        yield Proposal(Mistake(first.lineno, advice), mended, is_quiet=False)
    used = names_in(nodes)
    idle = [f for f in functions if f.name not in used and not f.args.args and counters.has_body(f)]
    if idle and not vocabulary.module:  # it is outfox that calls a robot's functions
        name = idle[-1].name
        advice = f"Nothing calls {name}, so it never runs. At the end of the file, write: {name}()"
        mended = replace(program, source=f"{program.source}\n{name}()\n")
        yield Proposal(Mistake(idle[-1].lineno, advice), mended)


def left_out_of_a_loop(program: Program, vocabulary: Vocabulary) -> Iterator[Proposal]:
    """A call beside a `while` loop that should be made in every turn."""
    return islice(_left_out_of_a_loop(program), _MOST_OF_A_KIND)


def _left_out_of_a_loop(program: Program) -> Iterator[Proposal]:
    for node in ast.walk(counters.tree_or_empty(program)):
        body = getattr(node, "body", None)
        block = body if isinstance(body, list) else []
        for place, loop in enumerate(block):
            if isinstance(loop, ast.While) and loop.body[0].lineno > loop.lineno:
                neighbours = [*reversed(block[:place]), *block[place + 1 : place + 2]]
                missed = (each for each in neighbours if _is_missed(each, loop))
                yield from (_moved_into(program, each.lineno, loop) for each in missed)


def _is_missed(statement: ast.stmt, loop: ast.While) -> bool:
    """Whether it makes a call that the loop never does, and that would differ in each turn."""
    if not isinstance(statement, ast.Expr | ast.Assign) or statement.end_lineno != statement.lineno:
        return False
    calls = _calls_in(statement) - _calls_in(loop)
    changing = names_in(ast.walk(statement)) & names_in(ast.walk(loop), ast.Store)
    return "input" in calls or bool(calls and changing)


def _calls_in(code: ast.AST) -> set[str]:
    return {name_of(node.func) for node in ast.walk(code) if isinstance(node, ast.Call)}


def _moved_into(program: Program, line: int, loop: ast.While) -> Proposal:
    first, last = loop.body[0].lineno, loop.body[-1].end_lineno or loop.lineno
    moved = indent_of(program.text_of(first)) + program.text_of(line).lstrip()
    if line < first:
        change = {first: [moved, program.text_of(first)]}
        advice = (
            f"This runs only once, before the loop on line {loop.lineno}, but every turn needs it. "
            "Move it inside the loop, as its first line."
        )
    else:
        change = {last: [program.text_of(last), moved]}
        advice = (
            f"This runs only once, after the loop on line {loop.lineno}, but every turn needs it. "
            "Move it in, to line up with the other lines of the loop."
        )
    return Proposal(Mistake(line, advice), _with_lines(program, {line: [], **change}))


def _with_lines(program: Program, changes: dict[int, list[str]]) -> Program:
    """With these lines in place of those that have their numbers."""
    parts = (changes.get(number, [text]) for number, text in enumerate(program.lines, 1))
    return replace(program, source="\n".join(text for part in parts for text in part))


FOR_ANY_LOSS: tuple[Proposer, ...] = (quiet_mistakes,)
FOR_HEAVY_LOSSES: tuple[Proposer, ...] = (
    syntax_errors,
    misspellings,
    missing_lines,
    left_out_of_a_loop,
)
