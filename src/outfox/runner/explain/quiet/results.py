"""Values that are never worked out, are thrown away, or are not there to be kept."""

import ast
import re
from ast import unparse

from outfox.runner.explain.mistakes import IN_PLACE
from outfox.runner.explain.quiet.conditions import (
    TEXT_METHODS,
    TEXT_TESTS,
    is_condition,
    is_typed_in,
)
from outfox.runner.explain.quiet.findings import Finding, Scope, names_in, rewritten, swap, uses_of
from outfox.runner.explain.quiet.functions import gives_a_value, only_answers, plain_function


def never_called(node: ast.AST, scope: Scope) -> Finding | None:
    """`while not light_sensor:`, `key.lower == "y"`"""
    match node:
        case ast.Name(id=name, ctx=ast.Load()) if not scope.has_variable(name):
            if name in scope.vocabulary.commands:
                reason = f"{name} is a command, and here it is never run."
            elif name in ("exit", "quit") or plain_function(name, scope):
                reason = f"{name} is a function, and here it is never run."
            else:
                return None
        case ast.Attribute(value=text, attr=method):
            parent = scope.parent[node]
            reason = f".{method} is a method, and here it is never run."
            if method in TEXT_METHODS and is_typed_in(text):
                is_kept = isinstance(parent, ast.Assign | ast.Return | ast.Compare | ast.Expr)
                return _without_brackets(node, reason) if is_kept else None
            methods = set(TEXT_TESTS)
            if isinstance(parent, ast.Expr):
                methods |= TEXT_METHODS | {"sort", "reverse", "close", "pop"}
            elif isinstance(parent, ast.Compare) and _is_text(parent.comparators[0]):
                methods |= TEXT_METHODS
            if method not in methods - {"title"}:
                return None
        case _:
            return None
    if node not in _values_needed(scope.parent[node], scope):
        return None
    return _without_brackets(node, reason)


def thrown_away(node: ast.AST, scope: Scope) -> Finding | None:
    """`word.upper()` or `count + 1` on a line of its own."""
    if not isinstance(node, ast.Expr) or _may_be_a_test(node, scope):
        return None
    match value := node.value:
        case ast.UnaryOp(
            op=ast.UAdd() | ast.USub(), operand=ast.UnaryOp(operand=ast.Name(id=name))
        ):
            sign = "+" if isinstance(value.op, ast.UAdd) else "-"
            return rewritten(node, f"In Python {sign}{sign} changes nothing.", f"{name} {sign}= 1")
        case ast.Compare(
            left=ast.Name() | ast.Subscript() | ast.Attribute() as left,
            ops=[ast.Eq()],
            comparators=[right],
        ):
            reason = "== only asks whether two things are equal. To store a value, use one =."
            return rewritten(node, reason, f"{unparse(left)} = {unparse(right)}")
        case ast.Compare(left=ast.Call()) if scope.name and scope.parent[node] is scope.nodes[0]:
            advice = "This asks a question and throws the answer away. Use it with return, or if."
            return Finding(node.lineno, advice, (swap(node, f"return {unparse(value)}"),))
        case ast.BoolOp(op=ast.And(), values=[ast.Call(func=ast.Name(id=first)), *_]) if (
            first.startswith(("move", "turn", "destroy"))
            and first in set(scope.vocabulary.commands) - set(scope.top.functions)
        ):
            advice = "The word and does not join commands: only the first runs. Give each a line."
            return Finding(
                node.lineno, advice, (swap(node, "; ".join(map(unparse, value.values))),)
            )
        case ast.BinOp(
            left=ast.Name(id=name), op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div()
        ) if scope.has_variable(name):
            pass
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method), args=args) if (
            method in TEXT_METHODS - {"title"}
            or (method == "replace" and args[1:] and scope.has_variable(name) and name != "self")
        ):
            pass
        case ast.Call(func=ast.Name(id=function), args=[ast.Name(id=name)]) if (
            function in ("sorted", "abs", "round", "str")
            or (function in ("int", "float") and all(map(is_typed_in, scope.given_to(name))))
        ) and function not in scope.top.functions:
            pass
        case ast.Call(func=ast.Name(id=function), args=args) if only_answers(function, scope):
            advice = (
                f"{function} gives back an answer, and this line throws it away. "
                "Store it in a variable with =, or return it."
            )
            # The likeliest meaning is a new value for what was passed in first.
            stores = [f"{a.id} = {unparse(value)}" for a in args if isinstance(a, ast.Name)]
            return Finding(node.lineno, advice, tuple(swap(node, each) for each in stores[:1]))
        case _:
            return None
    reason = f"This works out a new value and throws it away, so {name} stays as it was."
    return rewritten(node, reason, f"{name} = {unparse(value)}")


def keeps_none(node: ast.AST, scope: Scope) -> Finding | None:
    """`words = words.append(word)`, `return words.sort()`"""
    match node:
        case ast.Assign(value=ast.Call() as call) | ast.Return(value=ast.Call() as call):
            pass
        case _:
            return None
    match call:
        case ast.Call(
            func=ast.Attribute(value=ast.Name(id="random"), attr="shuffle" as method),
            args=[ast.Name(id=name)],
        ):
            pass
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method)) if (
            method in IN_PLACE
            and (
                any(isinstance(value, ast.List | ast.ListComp) for value in scope.given_to(name))
                or (
                    isinstance(node, ast.Assign)
                    and unparse(node.targets[0]) == name
                    and method in ("append", "sort")
                )
            )
        ):
            pass
        case _:
            return None
    reason = f".{method}() changes {name} itself and gives back None, so this line keeps None."
    if isinstance(node, ast.Return):
        reason = f".{method}() changes {name} itself and gives back None, so this returns None."
        then = f"return {name}"
    elif (target := unparse(node.targets[0])) == name:
        return rewritten(node, reason, unparse(call))
    else:
        then = f"{target} = {name}"
    advice = f"{reason} Put {unparse(call)} on a line of its own, and then: {then}"
    return Finding(node.lineno, advice, (swap(node, f"{unparse(call)}; {then}"),))


def prints_its_answer(node: ast.AST, scope: Scope) -> Finding | None:
    match node:
        case ast.Call(func=ast.Name(id=name)) if function := plain_function(name, scope):
            parent = scope.parent[node]
        case _:
            return None
    is_used = isinstance(parent, ast.Assign | ast.If | ast.While | ast.Compare | ast.BinOp)
    match function.body[-1]:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[answer])) as last if (
            is_used and not _is_text(answer) and not gives_a_value(function)
        ):
            reason = (
                f"Line {node.lineno} uses the answer of {name}, but print only shows it and gives "
                "nothing back."
            )
            return rewritten(last, reason, f"return {unparse(answer)}")
    return None


def changes_only_its_own(node: ast.AST, scope: Scope) -> Finding | None:
    """`lives -= 1` or `won = True`, in a function that never looks at the variable again."""
    match node:
        case (
            ast.Assign(targets=[ast.Name(id=name)])
            | ast.AugAssign(target=ast.Name(id=name), value=ast.Constant(value=int()))
        ) if scope.name in scope.top.functions and name in scope.top.values.keys() - scope.shared:
            is_update = isinstance(node, ast.AugAssign) or name in names_in(ast.walk(node))
        case _:
            return None
    whole = list(ast.walk(scope.nodes[0]))
    is_given = any(isinstance(part, ast.arg) and part.arg == name for part in whole)
    if {name, "locals"} & names_in(set(whole) - set(ast.walk(node))) or is_update != is_given:
        return None
    if not is_update and not isinstance(node.value, ast.Constant):
        return None  # such as an answer from input() that is not needed
    advice = f"This changes only the {name} inside {scope.name}, and not the {name} outside it."
    way = f"To change that one, start the function with: global {name}"
    return Finding(node.lineno, f"{advice} {'Return the new value.' if is_given else way}")


def sign_after_equals(node: ast.AST, scope: Scope) -> Finding | None:
    """`count =+ 1`, told from `count = +1` by where the spaces are."""
    match node:
        case ast.Assign(
            targets=[target],
            value=ast.UnaryOp(op=ast.UAdd() | ast.USub() as op, operand=amount) as value,
        ):
            gap = value.col_offset - (target.end_col_offset or 0)
            spaced = amount.col_offset > value.col_offset + 1
            sign = "+" if isinstance(op, ast.UAdd) else "-"
            if value.lineno == target.lineno and (
                (gap == 2 and spaced) or (gap == 1 and sign == "+")
            ):
                name = unparse(target)
                reason = (
                    f"={sign} sets {name} to {unparse(value)}, whatever it was before. The {sign} "
                    "comes first."
                )
                return rewritten(node, reason, f"{name} {sign}= {unparse(amount)}")
    return None


def variable_for_a_command(node: ast.AST, scope: Scope) -> Finding | None:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=int() as steps)) if (
            name in scope.vocabulary.commands and uses_of(name, scope.nodes) == node.targets
        ):
            advice = (
                f"This makes a variable called {name}. To run the command, use brackets: "
                f"{name}(...)"
            )
            return Finding(node.lineno, advice, (swap(node, f"{name}({steps})"),))
    return None


def text_without_its_f(node: ast.AST, scope: Scope) -> Finding | None:
    match node:
        case ast.Call(
            func=ast.Name(id="print" | "input"), args=[ast.Constant(value=str() as text) as shown]
        ):
            names = re.findall(r"\{(\w+)\}", text)
            if names and all(map(scope.has_variable, names)):
                reason = (
                    f"Without an f before the quote, this shows {{{names[0]}}} and not its value."
                )
                return rewritten(shown, reason, f"f{text!r}")
    return None


def one_row_many_times(node: ast.AST, scope: Scope) -> Finding | None:
    match node:
        case ast.BinOp(
            left=ast.List(elts=[ast.BinOp(left=ast.List(), op=ast.Mult()) as row]),
            op=ast.Mult(),
            right=times,
        ):
            reason = "Every row of this is the very same list, so a change to one changes them all."
            return rewritten(node, reason, f"[{unparse(row)} for i in range({unparse(times)})]")
    return None


def _without_brackets(node: ast.expr, reason: str) -> Finding:
    call = f"{unparse(node)}()"
    return Finding(node.lineno, f"{reason} Add the brackets: {call}", (swap(node, call),))


def _values_needed(node: ast.AST, scope: Scope) -> list[ast.expr]:
    """The parts of a node where a function that is not called is of no use."""
    match node:
        case ast.Expr(value=value) | ast.UnaryOp(operand=value):
            return [value]
        case ast.Return(value=ast.Name() as value) if scope.name in scope.vocabulary.functions:
            return [value]
        case ast.If(test=test) | ast.While(test=test) | ast.IfExp(test=test):
            return [test]
        case ast.BoolOp(values=values) if is_condition(node, scope):
            return values
        case ast.Call(func=ast.Name(id="range"), args=values):
            return values
        case ast.BinOp(left=left, right=right) if not isinstance(node.op, ast.Mod):
            return [left, right]
        case ast.Compare(left=left, comparators=[ast.Constant(value=value)]) if value is not None:
            return [left]
    return []


def _may_be_a_test(statement: ast.Expr, scope: Scope) -> bool:
    """A value may be worked out only to see whether that raises an error."""
    parent = scope.parent[statement]
    return isinstance(parent, ast.Try | ast.With) and (
        len(parent.body) == 1
        or (isinstance(statement.value, ast.Call) and isinstance(statement.value.func, ast.Name))
    )


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.JoinedStr) or (
        isinstance(node, ast.Constant) and isinstance(node.value, str)
    )


RULES = (
    never_called,
    thrown_away,
    keeps_none,
    prints_its_answer,
    changes_only_its_own,
    sign_after_equals,
    variable_for_a_command,
    text_without_its_f,
    one_row_many_times,
)
