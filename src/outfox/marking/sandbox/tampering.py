"""Tells from a program's text that it cannot have changed the probe which shares its Python.

If the checking of such a program breaks down, the fault is ours.
"""

import ast

from outfox.exercises.student_files import StudentFiles
from outfox.runner.guard.counters import tree_or_empty
from outfox.runner.program import Program

_MODULES = {"random", "math", "time", "string", "itertools", "collections"}
_NAMES_FROM = {("outfox.robot", "*"), ("pathlib", "Path")}
_WAYS_IN = {"eval", "exec", "getattr", "setattr", "delattr", "globals", "locals", "vars", "sys"}
_INSIDES = ("_", "f_", "gi_", "cr_", "ag_", "tb_")


def is_possible(work: StudentFiles) -> bool:
    """True whenever there is doubt."""
    nodes = ast.walk(tree_or_empty(Program(work.name, work.text)))
    return bool(work.helpers) or any(map(_may_reach_ours, nodes))


def _may_reach_ours(node: ast.AST) -> bool:
    match node:
        case ast.Import(names):
            return any(each.name not in _MODULES for each in names)
        case ast.ImportFrom(module, names) if module in _MODULES:
            return any(each.name.startswith("_") for each in names)
        case ast.ImportFrom(module, names):
            return any((module, each.name) not in _NAMES_FROM for each in names)
        case ast.Attribute(_, name, context):
            is_changed = not isinstance(context, ast.Load)
            return is_changed or name in _WAYS_IN or name.startswith(_INSIDES)
        case ast.Name(name):
            return name in _WAYS_IN or (name[:2] == "__" and name not in ("__name__", "__file__"))
    return isinstance(node, ast.MatchClass)
