"""Names that Python does not know: of variables and functions."""

import ast
import builtins
import re

from outfox.runner.explain.mistakes import closest
from outfox.runner.explain.quiet.findings import names_in
from outfox.runner.explain.running.modules import MODULES, not_imported
from outfox.runner.explain.running.scene import (
    SEQUENCES,
    Rule,
    Scene,
    attributes_of,
    code,
    holds_line,
    is_a,
    is_global,
    module_name,
    repeats_line,
)
from outfox.runner.guard.counters import Function
from outfox.wording import listing

_OTHER_LANGUAGES = {"true": "True", "false": "False", "TRUE": "True", "FALSE": "False"}
_OTHER_LANGUAGES |= {"this": "self"}
_OTHER_LANGUAGES |= dict.fromkeys(["null", "NULL", "Null", "none", "nil"], "None")
_OTHER_LANGUAGES |= dict.fromkeys(
    ["System", "console", "Console", "printf", "println"], "print(...)"
)
_OTHER_CALLS = {"raw_input": "input", "xrange": "range", "length": "len", "size": "len"}
_OTHER_CALLS |= {"string": "str", "String": "str", "unicode": "str"}
_OTHER_CALLS |= {"integer": "int", "long": "int"}
_MOST_MAKERS = 40
_MOST_LISTED = 8


def undefined(scene: Scene, name: str) -> str:
    is_called = any(code(call.func) == name for call in scene.nodes(ast.Call))
    return (
        _set_elsewhere(scene, name)
        or not_imported(scene, name, is_called)
        or _in_pieces(scene, name)
        or _misspelt(scene, name, is_called)
        or _unheard_of(scene, name, is_called)
    )


def _set_elsewhere(scene: Scene, name: str) -> str | None:
    if "self" in scene.variables and name in attributes_of(scene.variables["self"]):
        return f"{name} belongs to the object, so put self. before it: self.{name}"
    if name == "self" and scene.function:
        return (
            "self only exists in a method whose def line has it first: def "
            f"{scene.function.name}(self):"
        )
    makers = [node for node in scene.all_nodes if _makes(node, name)]
    in_brackets = [code(loop.target) for loop in scene.everywhere(ast.comprehension)]
    if not 0 < len(makers) <= _MOST_MAKERS or name in in_brackets:
        return None
    makers.sort(key=_line_of)
    lines = list(map(_line_of, makers))
    owners = [_owner(node, name, scene.functions) for node in makers]
    if all(owners) and (owner := owners[0]) and owner not in scene.enclosing:
        if isinstance(makers[0], Function):
            return (
                f"{name} is defined inside {owner.name}, so only {owner.name} can use it. Move "
                "its def to the very start of the line."
            )
        advice = f"{name} is made inside {owner.name}, on line {lines[0]}, and exists only there."
        is_unclear = isinstance(makers[0], ast.arg) or scene.calls(name)
        way = _variables_here(scene) if is_unclear else _way_across(scene, owner)
        return f"{advice} {_own_loop(scene, name) or way}".strip()
    classes = [node for node in scene.everywhere(ast.ClassDef) if node.lineno != lines[0]]
    if any(holds_line(node, lines[0]) for node in classes) and not any(owners):
        return f"{name} belongs to a class, so it needs an object and a dot before it."
    if any(name in map(code, node.targets) for node in scene.everywhere(ast.Delete)):
        return f"{name} has no value here. Check whether del has removed it."
    outside = [node for node, owner in zip(makers, owners, strict=True) if not owner]
    return _no_value_yet(scene, name, outside or makers)


def _own_loop(scene: Scene, name: str) -> str | None:
    """For the variable of one loop, used in another."""
    if scene.loops() and any(_counts_with(loop, name) for loop in scene.everywhere(ast.For)):
        loop = scene.loops()[0]
        return f"The variable of this loop, on line {loop.lineno}, is {code(loop.target)}."
    return None


def _counts_with(loop: ast.For, name: str) -> bool:
    return name in names_in(ast.walk(loop.target), ast.Store)


def _way_across(scene: Scene, owner: Function) -> str:
    """A value can only be handed over where one function calls the other."""
    if scene.function and scene.function.name in names_in(ast.walk(owner)):
        return f"To use its value here, pass it to {scene.function.name} in brackets."
    if not scene.function or any(
        code(call.func) == owner.name and call.lineno < scene.line
        for call in ast.walk(scene.function)
        if isinstance(call, ast.Call)
    ):
        return f"To use its value here, return it from {owner.name}, and store what the call gives."
    return _variables_here(scene)


def _variables_here(scene: Scene) -> str:
    made = ast.walk(scene.function) if scene.function else scene.all_nodes
    own = {n.arg if isinstance(n, ast.arg) else getattr(n, "id", None) for n in made}
    names = [
        name
        for name, value in scene.variables.items()
        if name in own and name[0] != "_" and not callable(value) and not module_name(value)
    ]
    if not 0 < len(names) <= _MOST_LISTED:
        return ""
    return f"Variables that have a value here: {', '.join(names)}."


def _line_of(node: ast.AST) -> int:
    return getattr(node, "lineno", 0)


def _owner(maker: ast.AST, name: str, functions: list[Function]) -> Function | None:
    """The function whose own variable this makes."""
    around = [each for each in functions if each is not maker and holds_line(each, _line_of(maker))]
    return next((f for f in reversed(around) if not is_global(f, name)), None)


def _no_value_yet(scene: Scene, name: str, makers: list[ast.AST]) -> str:
    for note in scene.everywhere(ast.AnnAssign):
        if note.target in makers and not note.value and code(note.annotation) not in vars(builtins):
            return (
                f"{name} has no value, because a colon stores nothing. It is = that stores, so on "
                f"line {note.lineno} write: {name} = {code(note.annotation)}"
            )
    lines = sorted(set(map(_line_of, makers))) or [scene.line]
    if lines[0] == scene.line:
        advice = f"This line needs the value of {name}, which has none yet."
        if meant := closest(name, scene.variables, {}):
            return f"{advice} Did you mean {meant}? If not, give {name} a first value earlier."
        return f"{advice} Give it a first value on an earlier line."
    if lines[0] > scene.line:
        way = _own_loop(scene, name) or "Python works from the top down, so make it first."
        return f"{name} is used here before line {lines[0]} has made it. {way}"
    earlier = [line for line in lines if line < scene.line]
    for loop in scene.everywhere(ast.For):
        if all(holds_line(loop, line) for line in earlier) and not repeats_line(loop, scene.line):
            advice = f"{name} has no value, because the loop on line {loop.lineno} had no turns"
            if empty := _empty_part(scene, loop):
                return f"{advice}: {code(empty)} is empty."
            if _counts_with(loop, name):
                return f"{advice}. A loop's variable gets its values only in its turns."
    if len(earlier) > 1:
        return (
            f"{name} has no value yet, because none of lines {listing(earlier[:_MOST_LISTED])}, "
            "which give it one, has run. Make sure that it gets a value in every case."
        )
    return (
        f"{name} has no value yet, because line {lines[0]}, which gives it one, has not run. Make "
        "sure that it gets a value in every case."
    )


def _empty_part(scene: Scene, loop: ast.For) -> ast.expr | None:
    """What the loop goes through, as in `range(len(row))`, if that is empty and only ever read."""
    node = loop.iter
    while isinstance(node, ast.Call) and code(node.func) in ("range", "len", "enumerate"):
        if not node.args or any(code(start) != "0" for start in node.args[:-1]):
            return None
        node = node.args[-1]
    value = scene.value(node)
    since = [each for each in scene.everywhere(ast.stmt) if loop.lineno < each.lineno < scene.line]
    may_have_changed = any(
        code(part.value if isinstance(part, ast.Attribute) else part) == code(node)
        for statement in since
        for part in ast.walk(statement)
        if isinstance(part, ast.Attribute) or isinstance(getattr(part, "ctx", None), ast.Store)
    )
    is_empty = is_a(value, *SEQUENCES, dict, set) and not value
    return node if is_empty and not may_have_changed else None


def _makes(node: ast.AST, name: str) -> bool:
    match node:
        case (
            ast.Name(id=made, ctx=ast.Store())
            | ast.arg(arg=made)
            | ast.FunctionDef(name=made)
            | ast.ClassDef(name=made)
        ):
            return made == name
        case ast.alias():
            return (node.asname or node.name) == name
    return False


def _in_pieces(scene: Scene, name: str) -> str | None:
    for whole in re.findall(rf"\b{name}(?:[-.]\w+)+", scene.program.text_of(scene.line)):
        if (joined := re.sub(r"[-.]", "_", whole)) in scene.variables:
            return f"A name cannot have a hyphen or a dot in it. Did you mean {joined}?"
    return None


def _misspelt(scene: Scene, name: str, is_called: bool) -> str | None:
    if meant := _OTHER_LANGUAGES.get(name) or (is_called and _OTHER_CALLS.get(name)):
        return f"Python does not know {name}. It writes that as: {meant}"
    known = [other for other, value in scene.variables.items() if callable(value) == is_called]
    # In ages.remove(age) or guess != guesses, two things are meant.
    beside = names_in(scene.nodes(ast.Name), ast.Load)
    known = [other for other in known if other not in beside]
    known = [*reversed(known), *scene.vocabulary.commands]
    if is_called:
        # A word such as flat may be a name of the learner's own.
        known += [o for o in vars(builtins) if o.endswith("Error") or _is_slip(name.lower(), o)]
    else:
        known += [other for other in vars(builtins) if other.endswith(("Error", "Exception"))]
        # With one letter changed these are other words, such as tree and nine.
        known += ["False", *(w for w in ("True", "None") if set(name.lower()) <= set(w.lower()))]
    if any(code(node.value) == name for node in scene.nodes(ast.Expr)):
        if name.lower() in ("end", "endif", "endfor", "endwhile", "done", "fi"):
            return (
                f"Python has no {name}. A block ends where its indent does, so take this line out."
            )
        known += ["break", "continue", "pass", "return"]
    if scene.is_before_a_dot(name):
        known += MODULES
    if not (meant := closest(name, known, {"brake": "break", **scene.vocabulary.synonyms})):
        return None
    if meant in MODULES and meant not in scene.variables:
        return (
            f"Python does not know {name}. Did you mean {meant}? That needs this line at the top: "
            f"import {meant}"
        )
    return f"Python does not know {name}. Did you mean {meant}?"


def _is_slip(name: str, builtin: str) -> bool:
    is_common = builtin in ("print", "input", "range")
    return builtin.islower() and (is_common or set(name) == set(builtin))


def _unheard_of(scene: Scene, name: str, is_called: bool) -> str:
    advice, text = f"Python does not know {name}.", scene.program.text_of(scene.line)
    if name.strip("_") == "name" != name:
        return f"{advice} Its own word is name with two underscores on each side."
    for dot in scene.nodes(ast.Attribute):
        if code(dot.value) == name and dot.attr in scene.vocabulary.commands:
            return f"{advice} A command needs nothing before it, so leave out {name} and the dot."
    if name == "f" and re.search(r"\bf\([\"'].*\{", text):
        return 'In an f-string the f touches the quote, with no bracket between: f"..."'
    if not is_called:
        usual = "Check its spelling, and that it gets a value before this line runs."
        advice += f" {_variables_here(scene) or usual}"
        if _may_be_text(scene, name):
            return f"{advice} If {name} is meant as text, put it in quotes."
        return advice
    for call in scene.nodes(ast.Call):
        if (
            code(call.func) == name
            and call.args
            and name in attributes_of(scene.value(call.args[0]))
        ):
            rest = ", ".join(map(code, call.args[1:]))
            return (
                f"{name} is a method, so it goes after a dot: {code(call.args[0])}.{name}({rest})"
            )
    if commands := listing(f"{command}()" for command in scene.vocabulary.listed_commands):
        return f"There is no command or function called {name}. The commands are {commands}."
    return f"There is no function called {name}. Check its spelling, or define it with def."


def _may_be_text(scene: Scene, name: str) -> bool:
    """Whether it stands where text does: printed, asked, first stored, or compared with text."""
    if scene.function:
        used = names_in(ast.walk(scene.function))
        if any(parameter.arg not in used for parameter in scene.function.args.args):
            return False  # more likely it is that parameter, under another name
    if any(node.id == name and node.lineno != scene.line for node in scene.everywhere(ast.Name)):
        return False
    calls = scene.calls("input") + ([] if _variables_here(scene) else scene.calls("print"))
    places = [call.args[0] for call in calls if len(call.args) == 1]
    for test in scene.nodes(ast.Compare):
        places += test.comparators if scene.type_of(test.left) == "str" else []
    for setting in scene.nodes(ast.Assign):
        places += [setting.value] if scene.type_of(setting.targets[0]) in ("str", None) else []
    places += [item for row in scene.nodes(ast.List) if row.elts[1:] for item in row.elts]
    return name in map(code, places)


def unbound(scene: Scene, name: str) -> str:
    own = set(ast.walk(scene.function)) if scene.function else set()
    makers = [node for node in own if _makes(node, name)]
    line = min(map(_line_of, makers), default=scene.line)
    if scene.calls(name) and callable(scene.globals.get(name, vars(builtins).get(name))):
        return (
            f"{name} is the name of a function, and line {line} uses it for a variable too, which "
            "hides the function. Give the variable another name."
        )
    if name in scene.globals:
        return (
            f"Line {line} sets {name}, so this function has its own {name}, which has no value "
            f"yet. To use the one from outside, start the function with: global {name}"
        )
    outer = [node for node in scene.enclosing if isinstance(node, Function)][:-1]
    if any(
        _makes(node, name) and node not in own for function in outer for node in ast.walk(function)
    ):
        return (
            f"To change the {name} of the function round this one, start this function with: "
            f"nonlocal {name}"
        )
    return _no_value_yet(scene, name, makers)


RULES: tuple[Rule, ...] = (
    (r"^UnboundLocalError.*'(\w+)'", unbound),
    (r"^NameError.*?'(\w+)'", undefined),
)
