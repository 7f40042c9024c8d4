"""Reads, without running them, what answer.py and inputs.py say of how to draw a check's cases."""

import ast
from typing import NamedTuple

from outfox.exercises.assignment.reading import unknown
from outfox.exercises.authored.checks_file import Entry
from outfox.exercises.authored.folder import ANSWER, INPUTS, Folder, digest_of
from outfox.exercises.authored.forbidden import Code
from outfox.exercises.authored.reports import Ban
from outfox.runner.explain.errors import explain
from outfox.runner.guard import counters
from outfox.runner.program import Program

_LARGEST_CONSTANT, _LONGEST_CONSTANT = 10_000, 12
_CALENDAR = ("today", "now", "utcnow", "localtime", "gmtime")


class Recipe(NamedTuple):
    file: str  # INPUTS, or ANSWER for its annotations
    function: str
    digest: str  # while it stays the same, so do the arguments
    constants: tuple[float | str, ...] = ()


def recipes(folder: Folder) -> dict[str, Recipe]:
    """For each check that draws cases, by its id."""
    answer, inputs = _parsed(folder, ANSWER, folder.answer), _parsed(folder, INPUTS, folder.inputs)
    functions, makers = _functions(answer), _names_made(inputs)
    found = {}
    for entry in folder.checks.entries:
        spec = entry.spec
        if spec.call:
            _require_callable(folder, entry, answer)
        if not spec.call or spec.is_dialog:
            continue
        if maker := next((n for n in (spec.id.replace("-", "_"), spec.call) if n in makers), None):
            found[spec.id] = Recipe(INPUTS, maker, digest_of(maker, folder.inputs, folder.data))
        elif ast.unparse(functions[spec.call].args):
            found[spec.id] = _of_annotations(answer, functions[spec.call])
    _require_all_used(folder, inputs, {recipe.function for recipe in found.values()})
    return found


def _parsed(folder: Folder, name: str, source: str) -> Program:
    program = Program(name, source)
    try:
        counters.compile_counted(program)
    except counters.COMPILE_ERRORS as error:
        mistake = explain(error, program)
        raise folder.error(name, mistake.line, mistake.advice) from None
    return program


def _functions(program: Program) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in program.tree.body if isinstance(node, ast.FunctionDef)}


def _names_made(program: Program) -> set[str]:
    assignments = [node for node in program.tree.body if isinstance(node, ast.Assign)]
    aliases = [node for node in assignments if isinstance(node.value, ast.Name | ast.Lambda)]
    targets = [target for node in aliases for target in node.targets]
    return {*_functions(program), *(each.id for each in targets if isinstance(each, ast.Name))}


def _require_callable(folder: Folder, entry: Entry, answer: Program) -> None:
    name = entry.spec.call
    if not (functions := _functions(answer)):
        raise entry.error("call", f"{ANSWER} has no function. Write one there: def {name}(...):")
    if name not in functions:
        raise entry.error("call", unknown(name, functions, f"function in {ANSWER} called"))
    has_clock = any(
        each.partition(".")[0] in ("time", "datetime") for each in answer.outline.imports
    )
    if has_clock and (use := Code([answer]).first_use(Ban(name, _CALENDAR))):
        cause = (
            f"The answer is not repeatable: what {name} gives depends on the day when it is run. "
            "Give it the date as an argument."
        )
        raise folder.error(ANSWER, use.place.line, cause)


def _require_all_used(folder: Folder, inputs: Program, used: set[str]) -> None:
    """A misspelt name would leave its check with other cases than the teacher meant."""
    named = {node.id for node in inputs.nodes if isinstance(node, ast.Name)}
    ids = [entry.spec.id for entry in folder.checks.entries if entry.spec.call]
    for name, function in _functions(inputs).items():
        if name not in used | named and not name.startswith("_"):
            cause = unknown(name, ids, "check that draws cases with the id")
            if name in ids or not ids:
                cause = f"Nothing uses {name}. Only a check with call, and no typed or shows, does."
            raise folder.error(INPUTS, function.lineno, cause)


def _of_annotations(answer: Program, function: ast.FunctionDef) -> Recipe:
    settings = [node for node in answer.tree.body if isinstance(node, ast.Assign)]
    nodes = [node for statement in [*settings, *function.body] for node in ast.walk(statement)]
    written = [node.value for node in nodes if isinstance(node, ast.Constant)]
    written = [value for value in written if not isinstance(value, bool)]
    numbers = {n for n in written if isinstance(n, int | float) and abs(n) <= _LARGEST_CONSTANT}
    words = {w for w in written if isinstance(w, str) and 0 < len(w) <= _LONGEST_CONSTANT}
    words.discard(ast.get_docstring(function))
    constants: list[float | str] = [*sorted(numbers), *sorted(words)]
    annotations = [each.annotation for each in [*function.args.posonlyargs, *function.args.args]]
    texts = [
        node and ast.get_source_segment(answer.source, node) for node in [*annotations, *settings]
    ]
    return Recipe(ANSWER, function.name, digest_of(texts, constants), tuple(constants))
