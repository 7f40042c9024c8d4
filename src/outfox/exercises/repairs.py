"""Repairs of mistakes that show in a program's text. None counts until it has been checked.

Slips that show only in what a program does are left to the search in `finding`.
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

from outfox.exercises.finding.candidates import Edit, edited
from outfox.runner.explain.mistakes import Mistake, Vocabulary, closest
from outfox.runner.explain.quiet.findings import names_in
from outfox.runner.explain.quiet_mistakes import QuietMistakes
from outfox.runner.explain.running.modules import MODULES
from outfox.runner.explain.syntax.diagnosis import syntax_repairs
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
    made = names_in(ast.walk(counters.tree_or_empty(program)), ast.Store)
    for line, word in sorted(odd)[:_MOST_ODD_WORDS]:
        methods = sorted(_METHODS) if word in attributes else []
        meant = closest(word, [*methods, *lines_of, *given], vocabulary.synonyms)
        # If either of two lines could be the misspelt one, Python's error names the one that reads.
        if meant and not (word in made and len(lines_of.get(meant, ())) == 1 and meant not in made):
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


def _with_lines(program: Program, edit: Edit) -> Program:
    return replace(program, source=edited(program.lines, edit))


FOR_ANY_LOSS: tuple[Proposer, ...] = (quiet_mistakes,)
FOR_HEAVY_LOSSES: tuple[Proposer, ...] = (syntax_errors, misspellings, missing_lines)
