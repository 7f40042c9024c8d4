"""A program's `if __name__ == "__main__":` block, which is skipped while functions are checked."""

import ast
import symtable
import warnings
from collections.abc import Iterator

from outfox.runner.program import Program


def is_main_block(node: ast.AST) -> bool:
    if not isinstance(node, ast.If):
        return False
    parts = list(ast.walk(node.test))
    has_name = any(isinstance(part, ast.Name) and part.id == "__name__" for part in parts)
    return has_name and any(getattr(part, "value", None) == "__main__" for part in parts)


def shared_variables(program: Program, functions: tuple[str, ...]) -> set[str]:
    """The globals that the program sets somewhere, and that its functions are or need."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        top = symtable.symtable(program.source, program.name, "exec")
    inner = [each for table in top.get_children() for each in _symbols(table) if each.is_global()]
    bound = {
        s.get_name() for s in [*top.get_symbols(), *inner] if s.is_assigned() or s.is_imported()
    }
    helpers = [table for table in top.get_children() if table.get_name() != "main"]
    needed = {s.get_name() for table in helpers for s in _symbols(table) if s.is_global()}
    return bound & {*needed, *functions}


def _symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from table.get_symbols()
    for child in table.get_children():
        yield from _symbols(child)
