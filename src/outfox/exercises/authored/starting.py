"""Inside the probe: starts a student's file for its functions, past the try-outs between them."""

import ast
from dataclasses import replace
from functools import partial
from typing import NoReturn

from outfox.exercises.authored.reports import Request
from outfox.exercises.failure import Failure
from outfox.exercises.student_code import StudentCode
from outfox.runner.connection import Link
from outfox.runner.program import Program

_MOST_SKIPPED = 40  # statements


def guarded(program: Program, request: Request, link: Link) -> StudentCode:
    student = StudentCode(program, link, request.functions)
    student.guard.turns, student.seed = request.turns, request.seed
    return student


def loadable(program: Program, request: Request, link: Link) -> tuple[Program, Failure | None]:
    """The program, less any try-outs that wait for typing above its functions, or why it fails."""
    for skipped in range(_MOST_SKIPPED):
        line = None
        with guarded(program, request, link) as student:
            asking: list[int] = []
            problem = student.load(partial(_stop, student, asking))
            missing = [name for name in request.functions if name not in student.variables]
            # A line that goes wrong below a function does not spoil it.
            if problem and not skipped:
                return program, problem if len(missing) == len(request.functions) else None
            if student.load_error and any(name in program.outline.top_level for name in missing):
                line = asking[-1] if asking else _top_line(program, student.load_error)
        if not line:
            break
        statement = next((each for each in program.tree.body if line in _span(each)), None)
        if not statement or not (asking or _is_try_out(statement, program.tree)):
            break
        lines = ["" if n in _span(statement) else text for n, text in enumerate(program.lines, 1)]
        program = replace(program, source="\n".join(lines))
    return program, None


def _stop(student: StudentCode, lines: list[int]) -> NoReturn:
    lines += student.program.running_lines()
    student.stop()


def _top_line(program: Program, error: BaseException) -> int | None:
    """Of the statement outside all functions that was running."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename != program.name:
        trace = trace.tb_next
    return trace.tb_lineno if trace else None


def _span(statement: ast.stmt) -> range:
    return range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)


def _is_try_out(statement: ast.stmt, tree: ast.Module) -> bool:
    """Whether the functions can do without it."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    needed = {name for each in functions for name in _names(each, ast.Load) - _made_in(each)}
    is_definition = isinstance(
        statement, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
    )
    return not is_definition and needed.isdisjoint(_made_in(statement))


def _made_in(code: ast.AST) -> set[str]:
    return _names(code, ast.Store) | {n.arg for n in ast.walk(code) if isinstance(n, ast.arg)}


def _names(code: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(code) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
