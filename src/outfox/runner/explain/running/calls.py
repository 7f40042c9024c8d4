"""Calls of what is no function, and calls with the wrong things between their brackets."""

import ast
import builtins
import sys

from outfox.runner.explain.mistakes import closest
from outfox.runner.explain.running.origins import not_a_value
from outfox.runner.explain.running.scene import Rule, Scene, attributes_of, code, is_a, kind
from outfox.runner.guard.counters import Function
from outfox.wording import count, listing


def not_callable(scene: Scene, type_name: str) -> str:
    node = scene.of_type(type_name, [call.func for call in scene.suspects(ast.Call)])
    call = next((call for call in scene.nodes(ast.Call) if call.func is node), None)
    if not node or not call:
        return f"What comes before the round brackets is {kind(type_name)}, and not a function."
    name, inside = code(node), ", ".join(map(code, call.args))
    is_function = (
        callable(vars(builtins).get(name))
        or scene.definition(name)
        or name in scene.vocabulary.commands
    )
    is_lookup = (
        type_name in ("list", "dict")
        and call.args
        and scene.type_of(call.args[0]) in ("int", "str")
        and name not in ("list", "dict")
    )
    if is_function and not is_lookup and type_name != "NoneType":
        settings = scene.settings(name)
        where = f"Line {settings[0].lineno} makes" if settings else "The program makes"
        return (
            f"{where} a variable called {name}, which hides the function {name}. Give the "
            "variable another name."
        )
    advice = f"{scene.is_what(node, type_name)}, and not a function."
    if type_name == "module":
        if name == "random" and len(call.args) == 2:
            return f"{advice} For a whole number in that range, write: random.randint({inside})"
        example = name if name in attributes_of(sys.modules.get(name)) else "function"
        return f"{advice} Call a function that is in it: {name}.{example}(...)"
    if not call.args and type_name != "NoneType":
        return f"{advice} Leave out the brackets after it."
    if type_name in ("int", "float") and isinstance(call.args[0], ast.BinOp):
        return f"{advice} To multiply, write: {name} * ({inside})"
    if type_name in ("list", "dict", "str", "tuple") and len(call.args) == 1:
        return f"{advice} To take an item from it, use square brackets: {name}[{inside}]"
    return not_a_value(scene, type_name, node) or advice


def no_comma(scene: Scene) -> str | None:
    """Two rows or pairs with nothing between them read as one, with brackets after it."""
    if "callable" in scene.report:
        before = [call.func for call in scene.nodes(ast.Call) if call.args]
    else:
        before = [n.value for n in scene.nodes(ast.Subscript) if isinstance(n.slice, ast.Tuple)]
    for node in before:
        if isinstance(node, ast.Tuple | ast.List | ast.Constant):
            return f"A comma is missing after {code(node)}, so the next brackets are joined to it."
    return None


def too_few(scene: Scene, owner: str | None, name: str, missing: str) -> str:
    call, method = _only_call(scene, name), _plain_method(scene, owner, name)
    if method and call and isinstance(call.func, ast.Attribute):
        has_object = call.args and scene.type_of(call.args[0]) in (owner, None)
        if is_a(scene.value(call.func.value), type) and not has_object and name != "__init__":
            return (
                f"{code(call.func.value)} is a class, and {name} needs an object of it. Make one "
                f"first, with brackets: {owner}()"
            )
    called = owner if name == "__init__" else name
    advice = f"{called} was called without a value for {_left_out(scene, name) or missing}."
    if scene.definition(name) or name == "__init__":
        return f"{advice} The brackets in its def line must match how it is called."
    if name == "randint":
        return f"{advice} It takes two numbers. To pick an item of a list, use choice."
    return f"{advice} Put all that it needs between its brackets, with commas."


def _only_call(scene: Scene, name: str) -> ast.Call | None:
    return scene.only(ast.Call, scene.calls(name).__contains__)


def _plain_method(scene: Scene, owner: str | None, name: str) -> Function | None:
    """A decorator, such as staticmethod, changes what a method is given."""
    methods = scene.methods_of(owner) or []
    return next((m for m in methods if m.name == name and not m.decorator_list), None)


def _left_out(scene: Scene, name: str) -> str | None:
    """Python always blames the last parameters. Arguments that bear their names know better."""
    definition = scene.definition(name)
    call = scene.only(ast.Call, lambda call: code(call.func) == name)
    if not definition or not call or call.keywords or definition.args.defaults:
        return None
    wanted, given = _parameters(definition), [code(argument) for argument in call.args]
    if [parameter for parameter in wanted if parameter in given] != given:
        return None
    return listing(repr(parameter) for parameter in wanted if parameter not in given)


def repeated_command(scene: Scene) -> str | None:
    """`move_forward() * 9`"""
    product = scene.only(ast.BinOp, lambda node: isinstance(node.op, ast.Mult))
    sides = [(product.left, product.right), (product.right, product.left)] if product else []
    for call, times in sides:
        if isinstance(call, ast.Call) and (name := code(call.func)) in scene.vocabulary.commands:
            advice = "* does not repeat a command."
            if name.startswith("move") and not call.args:
                return f"{advice} Put the number between its brackets: {name}({code(times)})"
            return f"{advice} Put it in a for loop: for turn in range({code(times)}):"
    return None


def too_many(scene: Scene, owner: str | None, name: str, room: str, given: str) -> str:
    definition = scene.definition(name)
    # Python counts a method's object too, if it passed one.
    call = _only_call(scene, owner if owner and name == "__init__" else name)
    is_plain = call and not scene.nodes(ast.Starred) and int(given) - len(call.args) in (0, 1)
    hidden = int(given) - len(call.args) if call and is_plain else bool(owner)
    method = _plain_method(scene, owner, name)
    if hidden and method and int(given) == int(room) + 1 and not _takes_its_object(method):
        return (
            f"A method is given its object first, so the def on line {method.lineno} must "
            "start its brackets with self."
        )
    most, values = max(int(room) - hidden, 0), int(given) - hidden
    called = owner if name == "__init__" else name
    if not most:
        why = f", since its def on line {definition.lineno} names nothing" if definition else ""
        return f"{called} takes nothing between its brackets{why}."
    advice = f"{called} was given {count(values, 'value')}, but it has room for only {most}."
    is_for_a_list = name in ("choice", "shuffle") and not definition
    return f"{advice} Put them in a list, with square brackets." if is_for_a_list else advice


def _takes_its_object(method: Function) -> bool:
    """Under the name self, or another that the method sets attributes of."""
    owners = [
        code(n.value)
        for n in ast.walk(method)
        if isinstance(n, ast.Attribute)
        if isinstance(n.ctx, ast.Store)
    ]
    return any(first in ("self", "this", *owners) for first in _parameters(method)[:1])


def wrong_count(scene: Scene, name: str, wanted: str, given: str) -> str:
    wanted = wanted.replace("exactly ", "").replace("one", "1")
    advice = (
        f"{name} takes {wanted} {'value' if wanted.endswith('1') else 'values'} between its "
        f"brackets, and here it has {given}."
    )
    if name == "input":
        return f"{advice} Join the parts of the question with +, or use an f-string."
    call = _only_call(scene, name)
    if call and any(word.arg == "key" and word.value is call for word in scene.nodes(ast.keyword)):
        return f"key= takes the function itself, so leave out its brackets: key={code(call.func)}"
    if name in ("add", "remove", "discard") and call and len(call.args) > 1:
        together = ", ".join(map(code, call.args))
        return (
            f"{advice} Call it once for each, or make them one tuple with a second pair of "
            f"brackets: {code(call.func)}(({together}))"
        )
    return advice


def unknown_keyword(scene: Scene, name: str, keyword: str) -> str:
    definition = scene.definition(name)
    known = (
        _parameters(definition)
        if definition
        else {"print": ["end", "sep"], "sort": ["key", "reverse"]}.get(name, [])
    )
    advice = f"{name} takes nothing called {keyword}."
    if meant := closest(keyword, known, {}):
        return f"{advice} Did you mean {meant}?"
    if name == "print":
        return f"{advice} To compare, use ==. To store a value, use a line of its own."
    return f"{advice} Look at the names in its def line." if definition else advice


def _parameters(function: Function) -> list[str]:
    return [parameter.arg for parameter in function.args.args]


_CALLED = r"^TypeError: (?:\S*<locals>\.|\S*?(\w+)\.)?(\w+)\(\)"
RULES: tuple[Rule, ...] = (
    (r"^TypeError: (?:'(?:str|list|tuple)' object is not call|\w+ indices)", no_comma),
    (
        r"^RecursionError",
        "A function keeps calling itself and never comes back (runaway recursion). "
        "Give it a case in which it stops, and make sure that each call comes closer to that.",
    ),
    (r"^TypeError: unsupported operand type\(s\) for \*: .*'NoneType'", repeated_command),
    (r"^TypeError: '([\w.]+)' object is not callable", not_callable),
    (rf"{_CALLED} missing \d+ required [\w -]+: (.+)", too_few),
    (rf"{_CALLED} takes (?:from \d+ to )?(\d+) positional .* (\d+) (?:were|was) given", too_many),
    (
        r"^TypeError: (?:\S+\.)?(\w+)\(\) takes no arguments \(",
        "{0} takes nothing between its brackets.",
    ),
    (
        r"^TypeError: (?:\S+\.)?(\w+)(?:\(\))? (?:takes|expected) ((?:at \w+ "
        r"|exactly )?\w+) (?:positional )?arguments?(?: \(|, got )(\d+)",
        wrong_count,
    ),
    (
        r"^TypeError: (?:\S+\.)?(\w+)\(\) got an unexpected keyword argument '(\w+)'",
        unknown_keyword,
    ),
    (
        r"^TypeError: '(\w+)' is an invalid keyword argument for (\w+)",
        lambda scene, keyword, name: unknown_keyword(scene, name, keyword),
    ),
    (
        r"^TypeError: (?:\S+\.)?(\w+)\(\) got multiple values for argument '(\w+)'",
        "{0} is given {1} twice: once by its place in the brackets, and once by name.",
    ),
    (
        r"^TypeError: (?:\S+\.)?(\w+)\(\) missing required argument '(\w+)'",
        "{0} needs a value for {1} between its brackets.",
    ),
    (
        r"^TypeError: (?:\S+\.)?(\w+)\(\) takes no keyword arguments",
        "{0} takes nothing that has a name= before it.",
    ),
    (
        r"^TypeError: sort\(\) takes no positional",
        "sort takes its options by name, such as: .sort(reverse=True)",
    ),
    (
        r"^TypeError: (?:unbound method|descriptor) '?(?:\w+\.)?(\w+)",
        ".{0} goes after a value, and not after the name of a type such as list or str.",
    ),
)
