"""A list of rows, searched as if it were one row."""

import ast
from ast import unparse

from outfox.runner.explain.quiet.findings import Finding, Scope, swap


def looks_only_at_rows(node: ast.AST, scope: Scope) -> Finding | None:
    """`grid.count("x")` or `"x" in grid`, where the grid is a list of lists."""
    match node:
        case ast.Call(
            func=ast.Attribute(value=ast.Name(id=name), attr="count"),
            args=[ast.Constant(value=str()) as item],
        ):
            instead = f"sum(cells.count({unparse(item)}) for cells in {name})"
        case ast.Compare(
            left=ast.Constant(value=str()) as item, ops=[ast.In()], comparators=[ast.Name(id=name)]
        ):
            instead = f"any({unparse(item)} in cells for cells in {name})"
        case _:
            return None
    if not _is_grid(name, scope):
        return None
    advice = (
        f"The items of {name} are whole rows, so {unparse(item)} is never one of them. "
        "Go through the rows with a for loop, and look in each."
    )
    return Finding(node.lineno, advice, (swap(node, instead),))


def _is_grid(name: str, scope: Scope, may_be_returned: bool = True) -> bool:
    """Whether the program shows this to be a list that holds nothing but lists."""
    added = [
        call.args[0] if call.func.attr == "append" and call.args else None
        for call in scope.nodes
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute)
        if call.func.attr in ("append", "extend", "insert") and unparse(call.func.value) == name
    ]
    match scope.given_to(name):
        case [ast.Call(func=ast.Name(id=maker))] if (
            may_be_returned and not added and maker in scope.top.functions
        ):
            inner = scope.of(scope.top.functions[maker])
            match [part.value for part in inner.nodes if isinstance(part, ast.Return)]:
                case [ast.Name(id=returned)]:
                    return _is_grid(returned, inner, may_be_returned=False)
                case [ast.ListComp(elt=row)]:
                    return _is_list(row)
        case [ast.ListComp(elt=row)]:
            return all(map(_is_list, [row, *added]))
        case [ast.List(elts=rows)] if rows or added:
            return all(map(_is_list, [*rows, *added]))
    return False


def _is_list(node: ast.expr | None) -> bool:
    match node:
        case ast.List() | ast.ListComp() | ast.Call(func=ast.Name(id="list")):
            return True
    return False
