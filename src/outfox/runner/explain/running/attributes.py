"""A name after a dot that the value does not have."""

import ast
import builtins
import sys

from outfox.runner.explain.mistakes import closest
from outfox.runner.explain.running.origins import not_a_value
from outfox.runner.explain.running.scene import UNKNOWN, Rule, Scene, attributes_of, code, kind
from outfox.runner.guard.counters import Function

# For a method of another language or type, the methods that do the same here.
_SAME_JOB = {
    "add push append push_back": "append add",
    "delete erase discard": "remove",
    "find indexof index_of": "index",
    "touppercase uppercase toupper to_upper": "upper",
    "tolowercase lowercase tolower to_lower": "lower",
    "trim": "strip",
    "isnumber isint": "isdigit",
    "isletter": "isalpha",
    "iteritems entries": "items",
    "writeline writeln": "write",
}
_SYNONYMS = [
    (name, meant)
    for names, jobs in _SAME_JOB.items()
    for name in names.split()
    for meant in jobs.split()
]
_FUNCTIONS = {"length": "len", "size": "len", "tostring": "str", "toString": "str", "lenght": "len"}
_FUNCTIONS |= {name: name for name in ("len", "max", "min", "sum", "sorted", "abs", "round")}
_FUNCTIONS |= {name: name for name in ("int", "str", "float")}
_OTHER_WAYS = {
    ("str", "append"): "Text cannot be changed, but a longer one can replace it: {0} = {0} + ...",
    ("str", "reverse"): "For the text backwards, write: {0}[::-1]",
    ("str", "sort"): "For a list of its letters in order, write: sorted({0})",
    ("str", "remove"): 'For the text without a letter, write: {0}.replace(letter, "")',
    ("list", "join"): 'join starts from the text that goes in between: " ".join({0})',
    ("list", "shuffle"): "Import random, and write: random.shuffle({0})",
    ("dict", "append"): "To add an entry, write: {0}[key] = value",
    ("dict", "add"): "To add an entry, write: {0}[key] = value",
    ("dict", "remove"): "To take out an entry, write: del {0}[key]",
}


def no_attribute(scene: Scene, type_name: str, name: str) -> str:
    owners = [node.value for node in scene.nodes(ast.Attribute) if node.attr == name]
    node = scene.of_type(type_name, owners)
    if node and callable(scene.value(node)) and name in attributes_of(sys.modules.get(code(node))):
        return (
            f"{code(node)} is a function here, and not the module. Write import {code(node)} in "
            f"place of the from line, or leave out the {code(node)}. before {name}."
        )
    if advice := not_a_value(scene, type_name, node):
        return advice
    value = scene.value(node) if node else UNKNOWN
    if value is UNKNOWN:
        value = vars(builtins).get(type_name, scene.variables.get(type_name, UNKNOWN))
    has, owner = attributes_of(value), code(node) if node else "x"
    advice = f"{scene.is_what(node, type_name)}, which has no .{name}."
    if (
        name in _FUNCTIONS
        and type_name in vars(builtins)
        and (_FUNCTIONS[name] != "len" or "__len__" in has)
    ):
        return f"{advice} Python has a function for that: {_FUNCTIONS[name]}({owner})"
    if name in ("contains", "includes", "has_key", "has") and "__contains__" in has:
        return f"{advice} Ask with in: item in {owner}"
    if type_name == "dict" and name in ("add", "discard") and _starts_as_braces(scene, node, name):
        return (
            f"{advice} Empty curly brackets make a dictionary. For an empty set, write: "
            f"{owner} = set()"
        )
    if way := _OTHER_WAYS.get((type_name, name)):
        return f"{advice} {way.format(owner)}"
    if type(value) is dict and name in (key for key in value if type(key) is str):
        return f"{advice} An entry takes square brackets: {owner}[{name!r}]"
    same = next(
        (meant for other, meant in _SYNONYMS if other == name.lower() and meant in has), None
    )
    is_of_other_type = any(hasattr(other, name) for other in (str, list, dict))
    if meant := same or (not is_of_other_type and closest(name, has, {})):
        return f"{advice} Did you mean .{meant}?"
    return f"{advice} {_whose_it_is(scene, type_name, name)}".strip()


def _starts_as_braces(scene: Scene, node: ast.expr | None, method: str) -> bool:
    """Whether it was made with {}, and is given one value here as a set would be."""
    calls = scene.calls(method)
    if not node or scene.value(node) != {} or any(len(call.args) != 1 for call in calls):
        return False
    return any(code(setting.value) == "{}" for setting in scene.settings(code(node)))


def _whose_it_is(scene: Scene, type_name: str, name: str) -> str:
    if type_name not in vars(builtins):
        methods = scene.methods_of(type_name)
        usual = f"Check its spelling, and that self.{name} gets a value first."
        return "" if methods is None else _misspelt_init(methods) or usual
    if type_name == "tuple" and hasattr(list, name):
        return "A tuple cannot be changed. Make it a list, with square brackets."
    if type_name == "list" and hasattr(str, name):
        return "That works on text, so use it on one item of the list at a time."
    for other in "str", "list", "dict":
        if hasattr(vars(builtins)[other], name):
            return f"That works on {kind(other)}."
    is_pair = name in scene.variables and not scene.calls(name)
    return "If these are two things, put a comma between them, not a dot." if is_pair else ""


def misspelt_init(scene: Scene, name: str) -> str:
    advice = f"{name} takes nothing between its brackets."
    if (methods := scene.methods_of(name)) is None:
        return advice
    usual = "To take values, its class needs an init method, with two underscores on each side."
    return f"{advice} {_misspelt_init(methods) or usual}"


def _misspelt_init(methods: list[Function]) -> str | None:
    if any(method.name == "__init__" for method in methods):
        return None
    for method in methods:
        if method.name.strip("_") in ("init", "int", "innit", "inti", "Init"):
            return (
                f"Python never runs {method.name}, on line {method.lineno}. The name must be init "
                "with two underscores on each side."
            )
    return None


RULES: tuple[Rule, ...] = (
    (r"^AttributeError: '([\w.]+)' object has no attribute '(\w+)'", no_attribute),
    (
        r"^AttributeError: '(\w+)' object attribute '(\w+)' is read-only",
        ".{1} is a method, so it takes round brackets and no =. Write: .{1}(...)",
    ),
    (
        r"^AttributeError: type object '(\w+)' has no attribute '(\w+)'",
        "{0} is a class, and not an object of it. The class itself has no .{1}.",
    ),
    (r"^TypeError: (\w+)\(\) takes no arguments$", misspelt_init),
)
