"""Compiles a program with a call to a counter in every loop turn and function call.

A stop signal raised from outside is swallowed by a beginner's bare `except:`. The counter raises
it again at the top of every loop and function, outside any `try` in them, until it gets out.
"""

import ast
import warnings
from contextlib import ExitStack
from functools import lru_cache
from types import CodeType

from outfox import limits
from outfox.runner.guard.main_block import is_main_block
from outfox.runner.program import Program

# No program can type these names, so none can overwrite them.
COUNTER = "<count turn>"
QUICK_COUNTER = "<count turn quickly>"  # false when it is for the other one to count
CAUGHT = "<caught>"
CALENDAR = "<calendar>"
IMPORT_STAR = "<import star>"
ROOM_FOR = "<room for>"
RUNS_MAIN_BLOCK = "<runs main block>"
COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)
_LONGEST_TEXT = limits.PROGRAM_MEMORY_BYTES // 16  # in characters, with room for copies
_NEVER_COUNTED = {
    ast.Name,
    ast.Load,
    ast.Store,
    ast.Constant,
    ast.Subscript,
    ast.Expr,
}  # most nodes

Function = ast.FunctionDef | ast.AsyncFunctionDef


def tree_or_empty(program: Program) -> ast.Module:
    try:
        return program.tree
    except COMPILE_ERRORS:
        return ast.Module([], [])  # the guard reports why, at every run


def compile_counted(program: Program) -> CodeType:
    body = [_with_quick_import(statement) for statement in program.tree.body]
    # The tree is shared, and to copy it would take longer than to parse it again.
    with ExitStack() as undo, warnings.catch_warnings():
        for node in program.nodes:
            if type(node) not in _NEVER_COUNTED and (change := _counted_field(node)):
                undo.callback(setattr, node, change[0], getattr(node, change[0]))
                setattr(node, *change)
        warnings.simplefilter("ignore")
        return compile(ast.Module(body, []), program.name, "exec", dont_inherit=True)


def _counted_field(node: ast.AST) -> tuple[str, object] | None:
    """The field of this node that the guard needs a say in, and its new value."""
    if isinstance(node, ast.For | ast.AsyncFor | ast.While | Function):
        start = isinstance(node, Function) and ast.get_docstring(node) is not None
        count = ast.copy_location(ast.Expr(_count(node)), node)
        return "body", [*node.body[:start], count, *node.body[start:]]
    if isinstance(node, ast.comprehension):
        return "ifs", [_count(node.iter), *node.ifs]
    if isinstance(node, ast.Lambda):
        return "body", ast.copy_location(ast.BoolOp(ast.And(), [_count(node), node.body]), node)
    match node:
        case ast.If(test) if is_main_block(node):
            wanted = ast.copy_location(ast.Name(RUNS_MAIN_BLOCK, ast.Load()), test)
            return "test", ast.copy_location(ast.BoolOp(ast.And(), [wanted, test]), test)
        case ast.ExceptHandler(None | ast.Name("Exception" | "BaseException")):
            return "body", [ast.copy_location(ast.Expr(_call(node, CAUGHT)), node), *node.body]
        case ast.Call(ast.Attribute(attr="now" | "utcnow" | "today") as method):
            return "func", _call(method, CALENDAR, method)
        case ast.AugAssign(ast.Name() as text, ast.Add(), more) if _grows_fast(text, more):
            return "value", _call(more, ROOM_FOR, ast.Name(text.id, ast.Load()), more)
        case ast.BinOp(ast.Name() as text, ast.Add(), more) if _grows_fast(text, more):
            return "right", _call(more, ROOM_FOR, ast.Name(text.id, ast.Load()), more)
    return None


def _grows_fast(text: ast.Name, more: ast.expr) -> bool:
    """As in `s + s` and `s + "ab" * n`, which can use up the memory before the turns."""
    is_repeated = isinstance(more, ast.BinOp) and isinstance(more.op, ast.Mult)
    return is_repeated or any(getattr(each, "id", None) == text.id for each in ast.walk(more))


def room_for(text: object, more: object) -> object:
    """Python 3.14 crashes if it runs out of memory while it adds to a local text in place."""
    if isinstance(text, str) and isinstance(more, str) and len(text) + len(more) > _LONGEST_TEXT:
        raise MemoryError
    return more


def endless_loop(program: Program) -> int | None:
    """The line of the loop most likely to blame: the innermost `while` that is running now."""
    whiles = _while_loops(program)
    for line in program.running_lines():
        if around := [loop.start for loop in whiles if line in loop]:
            return max(around)
    return None


@lru_cache(maxsize=1)
def _while_loops(program: Program) -> list[range]:
    loops = [node for node in program.nodes if isinstance(node, ast.While)]
    return [range(loop.lineno, (loop.end_lineno or loop.lineno) + 1) for loop in loops]


def has_body(block: Function | ast.For | ast.While) -> bool:
    """`pass`, `...` and a docstring are no body."""
    return not all(
        isinstance(statement, ast.Pass)
        or (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
        for statement in block.body
    )


def _with_quick_import(statement: ast.stmt) -> ast.stmt:
    match statement:
        case ast.ImportFrom(module="outfox.robot", names=[ast.alias(name="*")], level=0):
            call = _call(statement, IMPORT_STAR, ast.Constant(statement.module))
            return ast.copy_location(ast.Expr(call), statement)
    return statement


def _count(place: ast.stmt | ast.expr) -> ast.expr:
    either: list[ast.expr] = [_call(place, QUICK_COUNTER), _call(place, COUNTER)]
    return ast.copy_location(ast.BoolOp(ast.Or(), either), place)


def _call(place: ast.AST, name: str, *arguments: ast.expr) -> ast.expr:
    call = ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(arguments), []), place)
    for part in call.func, *arguments:
        if not hasattr(part, "lineno"):
            ast.copy_location(part, place)
    return call
