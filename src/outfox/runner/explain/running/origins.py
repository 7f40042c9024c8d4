"""Values that a slip elsewhere has made, and that then cause errors of every kind."""

import ast
import builtins
import re

from outfox.runner.explain.mistakes import IN_PLACE
from outfox.runner.explain.quiet.findings import name_of, names_in, within
from outfox.runner.explain.running.scene import FUNCTION_TYPES, Scene, code


def not_a_value(scene: Scene, type_name: str, node: ast.expr | None) -> str | None:
    """For None, a function that is never called, and a tuple that a stray comma has made."""
    settings = scene.settings(node.id) if isinstance(node, ast.Name) else []
    if node and type_name == "tuple" and len(settings) == 1:
        made = scene.program.text_of(line := settings[0].lineno)
        if re.search(r"^[^,]*, *(?:#.*)?$|= *\d+,\d{3}\b", made):
            return f"{code(node)} is a tuple, because of the comma on line {line}. Take that out."
    is_like_a_function = type_name == "type" and node and code(node) in vars(builtins)  # range
    if is_like_a_function or type_name in FUNCTION_TYPES:
        if node and len(settings) == 1 and isinstance(settings[0].value, ast.Name | ast.Attribute):
            function = code(settings[0].value)
            advice = (
                f"{code(node)} holds a function and not its answer, since line "
                f"{settings[0].lineno} does not run {function}."
            )
            if name_of(settings[0].value) in IN_PLACE:
                return f"{advice} {function}() makes its change in place, and gives back None."
            return f"{advice} Put the brackets after it there: {function}()"
        if (
            isinstance(node, ast.Name)
            and node.id in vars(builtins)
            and node.id not in scene.variables
        ):
            return (
                f"{node.id} is one of Python's own functions, since no variable here has that "
                "name. A variable needs a first value, and a function needs brackets to run."
            )
        advice = f"{code(node) if node else 'A value here'} is a function that is not being run."
        name = code(node) if node else ""
        own = [each for each in (scene.definition(name), scene.function) if each]
        # Empty brackets cure nothing if it takes values, or if the caller passed it by mistake.
        is_doubtful = any(f.name == name or arg.arg == name for f in own for arg in f.args.args)
        return advice if is_doubtful else f"{advice} Put the brackets () after its name."
    if type_name != "NoneType":
        return None
    if not node:
        return "A value here is None, which is what a function gives when it returns nothing."
    # The likeliest is the nearest above, and then one that a loop has brought round again.
    settings.sort(key=lambda setting: (setting.lineno >= scene.line, -setting.lineno))
    sources = [setting.value for setting in settings] or [node]
    reasons = [reason for source in sources if (reason := _why_none(scene, source))]
    return " ".join([f"{code(node)} is None here, which stands for no value.", *reasons[:1]])


def _why_none(scene: Scene, source: ast.expr) -> str | None:
    match source:
        case ast.Call(func=ast.Attribute(attr=method)) if method in {
            *IN_PLACE,
            "shuffle",
            "add",
            "update",
        } and not scene.definition(method):
            return (
                f"On line {source.lineno}, .{method}() makes its change in place and gives back "
                "None. Call it on a line of its own, with no = before it."
            )
        case ast.Call(func=ast.Name(id="print")):
            return f"On line {source.lineno}, print shows something, but gives back None."
        case ast.Call(func=ast.Name(id=name)) if function := scene.definition(name):
            answers = [part.value for part in within(function) if isinstance(part, ast.Return)]
            if isinstance(function.body[-1], ast.Return) and all(answers):
                return None  # every way through it returns something
            if any(answers):
                return (
                    "A function gives None if it ends without returning a value, so check each "
                    f"way through {name}."
                )
            advice = f"{name} has no return with a value, so it gives None."
            is_printing = "print" in names_in(ast.walk(function))
            return f"{advice} Printing an answer does not return it." if is_printing else advice
    return None
