"""Values of the wrong kind for what the line does with them."""

import ast

from outfox.runner.explain.running.origins import not_a_value
from outfox.runner.explain.running.scene import UNKNOWN, Rule, Scene, code, is_a, kind

_NUMBERS = ("int", "float")


def _operations(scene: Scene) -> list[tuple[ast.expr, ast.expr]]:
    return [
        *((node.left, node.right) for node in scene.suspects(ast.BinOp)),
        *((node.target, node.value) for node in scene.suspects(ast.AugAssign)),
        *(
            pair
            for node in scene.suspects(ast.Compare)
            for pair in zip([node.left, *node.comparators], node.comparators, strict=False)
        ),
    ]


def _arguments(scene: Scene) -> list[ast.expr]:
    return [argument for call in scene.suspects(ast.Call) for argument in call.args]


def mismatch(scene: Scene, sign: str, first: str, second: str) -> str:
    if scene.is_in_library:
        is_text = "str" in (first, second) and {first, second} & set(_NUMBERS)
        hint = " If a number is needed, int() makes one out of text." if is_text else ""
        return (
            f"A function here was given the wrong kind of value: it tried {sign} on {kind(first)} "
            f"and {kind(second)}.{hint}"
        )
    pairs = [
        (a, b)
        for a, b in _operations(scene)
        if scene.type_of(a) in (first, None) and scene.type_of(b) in (second, None)
    ]
    pairs = [pair for pair in pairs if all(map(scene.type_of, pair))] or pairs
    is_sorting = sign in "<>" and any(map(scene.calls, ("sort", "sorted", "max", "min")))
    is_adding_up = sign == "+" and scene.calls("sum")
    if not pairs and is_sorting:
        return (
            f"These cannot be put in order, because one is {kind(first)} and another is "
            f"{kind(second)}."
        )
    if not pairs and is_adding_up:
        return f"sum adds up numbers, and one of these is {kind(second)}."
    left, right = (
        pairs[0] if len(pairs) == 1 and not is_sorting and not is_adding_up else (None, None)
    )
    if advice := not_a_value(scene, first, left) or not_a_value(scene, second, right):
        return advice
    if {first, second} & set(_NUMBERS) and "str" in (first, second):
        text, number = (left, right) if first == "str" else (right, left)
        return f"This mixes text and a number. {_converting(scene, sign, text, number)}"
    if left and right:
        advice = (
            f"{scene.is_what(left, first)} and {scene.is_what(right, second)}, and {sign} does "
            "not work on those."
        )
    else:
        advice = f"{sign} does not work on {kind(first)} and {kind(second)}."
    if first == second == "str" and all(_may_be_a_number(scene, side) for side in (left, right)):
        return f"{advice} If they hold numbers, turn each into one with int() or float()."
    row = scene.value(left) if left else None
    if is_a(row, tuple) and row and second in _NUMBERS and is_a(row[0], int, float):
        advice += " To calculate, pick one of its items."
    return f"{advice} {_way_round(sign, first, second)}".strip()


def _way_round(sign: str, first: str, second: str) -> str:
    if first == "list" and sign == "+":
        return "+ joins a list only to another list. It is .append() that adds one item."
    if sign == "^":
        return "For a power, use **."
    if first == "tuple" and sign.startswith("+"):
        return "A tuple joins only another, such as (item,)."
    return ""


def _may_be_a_number(scene: Scene, text: ast.expr | None) -> bool:
    value = scene.value(text) if text else UNKNOWN
    return not is_a(value, str) or value.strip().lstrip("-").replace(".", "", 1).isdecimal()


def _to_a_whole_number(scene: Scene, node: ast.expr | None, type_name: str) -> str:
    if type_name == "float":
        return "/ always gives a point, and // does not." if scene.nodes(ast.Div) else ""
    if type_name == "str" and _may_be_a_number(scene, node):
        return "int() turns text into a number."
    if not node or type_name not in ("str", "list", "tuple", "dict"):
        return ""
    if f"range({code(node)}" in scene.program.text_of(scene.line):
        return f"To count its places, write: range(len({code(node)}))"
    is_a_letter = is_a(value := scene.value(node), str) and len(value) < 2
    return "" if is_a_letter else f"If you mean its length, write: len({code(node)})"


def _converting(scene: Scene, sign: str, text: ast.expr | None, number: ast.expr | None) -> str:
    if not text or not number:
        return "int() turns text into a number, and str() the other way."
    value = scene.value(text)
    is_numeric = is_a(value, str) and _may_be_a_number(scene, text)
    if isinstance(text, ast.Constant) and is_numeric:
        return f"The quotes make {code(text)} text. For a number, leave them out."
    if is_numeric or code(text).startswith("input("):
        convert = "float" if is_numeric and "." in value else "int"
        return f"{scene.is_what(text, 'str')}. To calculate with it, write: {convert}({code(text)})"
    if sign == "+" and any(is_a(node.value, str) for node in scene.nodes(ast.Constant)):
        return f"To join them, turn the number into text: str({code(number)})"
    return f"{scene.is_what(text, 'str')}, and {code(number)} is a number."


def joined(scene: Scene, first: str, second: str) -> str:
    return mismatch(scene, "+", first, second)


def repeated(scene: Scene, second: str) -> str:
    products = [node for node in scene.suspects(ast.BinOp) if isinstance(node.op, ast.Mult)]
    product = products[0] if len(products) == 1 else None
    sides = [product.left, product.right] if product else []
    texts = (s for s in sides if scene.type_of(s) == "str" and not isinstance(s, ast.Constant))
    if second == "float" and (text := next(texts, None)) and _may_be_a_number(scene, text):
        return f"This mixes text and a number. {_converting(scene, '*', text, text)}"
    # In "_" * word, what is written out is the thing to repeat.
    sides = [side for side in sides if not isinstance(side, ast.Constant | ast.List)]
    node = scene.of_type(second, sides)
    advice = f"{scene.is_what(node, second)}. {_to_a_whole_number(scene, node, second)}".strip()
    rule = "Text or a list can only be multiplied by a whole number."
    return not_a_value(scene, second, node) or f"{rule} {advice}"


def whole_number_needed(scene: Scene, type_name: str) -> str:
    node = scene.of_type(type_name, _arguments(scene))
    advice = f"{scene.is_what(node, type_name)}, and a whole number is needed here."
    way = _to_a_whole_number(scene, node, type_name)
    if any(node in call.args for call in scene.calls("pop")):
        way = "pop takes a place. To take out an item by its value, use .remove()."
    return not_a_value(scene, type_name, node) or f"{advice} {way}".strip()


def not_iterable(scene: Scene, type_name: str) -> str:
    loops = [node.iter for node in (*scene.nodes(ast.For), *scene.nodes(ast.comprehension))]  # type: ignore[attr-defined]
    looped = scene.of_type(type_name, loops)
    if looped and not code(looped).startswith(("enumerate(", "zip(", "list(", "sorted(", "iter(")):
        advice = f"{scene.is_what(looped, type_name)}, which a for loop cannot go through."
        outer = scene.loop_of(looped)
        if outer and scene.type_of(outer.iter) in ("list", "tuple"):
            return f"{advice} It is one item of {code(outer.iter)}, from line {outer.lineno}."
        if type_name == "int":
            is_count = isinstance(looped, ast.Constant) or code(looped).startswith("len(")
            return f"{advice} It needs a list, text or range({code(looped) if is_count else ''})."
        return not_a_value(scene, type_name, looped) or advice
    for added in scene.suspects(ast.AugAssign):
        if scene.type_of(added.target) == "list" and scene.of_type(type_name, [added.value]):
            return not_a_value(scene, type_name, added.value) or (
                "+= joins two lists. To add one item, write: "
                f"{code(added.target)}.append({code(added.value)})"
            )
    node = scene.of_type(type_name, _arguments(scene))
    call = scene.only(ast.Call, lambda call: node in call.args)
    name = code(call.func) if call else "This"
    advice = (
        f"{scene.is_what(node, type_name)}, and {name if call else 'this'} needs something with "
        "items in it, such as a list or text."
    )
    if node and name == "list":
        advice += f" For a list with just that in it, write [{code(node)}]."
    elif name.endswith(".extend"):
        advice += " To add one item, use .append()."
    return not_a_value(scene, type_name, node) or advice


def nothing_inside(scene: Scene, type_name: str) -> str:
    node = scene.of_type(type_name, [test.comparators[0] for test in scene.suspects(ast.Compare)])
    advice = (
        f"{scene.is_what(node, type_name)}, and in can only look inside something like a list or "
        "text."
    )
    return not_a_value(scene, type_name, node) or advice


def no_length(scene: Scene, type_name: str) -> str:
    node = scene.of_type(type_name, [call.args[0] for call in scene.calls("len") if call.args])
    advice = f"{scene.is_what(node, type_name)}, which has no length."
    if isinstance(node, ast.Compare):
        advice += f" Close the bracket before the comparison: len({code(node.left)})"
    return not_a_value(scene, type_name, node) or advice


def wrong_argument(scene: Scene, wanted: str, type_name: str) -> str:
    type_name = type_name.replace("None", "NoneType").replace("TypeType", "Type")
    node = scene.of_type(type_name, _arguments(scene))
    advice = f"{scene.is_what(node, type_name)}, and {wanted} is needed here."
    if wanted == "text" and type_name in _NUMBERS:
        advice += " str() turns a number into text."
    elif type_name == "str" and _may_be_a_number(scene, node):
        advice += " int() or float() turns text into a number."
    elif type_name == "list":
        advice += " Use one item of the list at a time."
    return not_a_value(scene, type_name, node) or advice


def bad_sign(scene: Scene, sign: str, type_name: str) -> str:
    node = scene.of_type(type_name, [node.operand for node in scene.nodes(ast.UnaryOp)])
    advice = (
        f"{scene.is_what(node, type_name)}, and a {sign} with no value on its left only works on "
        "a number."
    )
    if sign == "+" and scene.nodes(ast.Assign) and "=+" in scene.program.text_of(scene.line):
        return f"{advice} To add to a variable, write += and not =+."
    return f"{advice} Look for a comma or an extra sign just before it." if sign == "+" else advice


RULES: tuple[Rule, ...] = (
    (
        r"^TypeError: unsupported operand type\(s\) for (\S+?)"
        r"(?: or pow\(\))?: '([\w.]+)' and '([\w.]+)'",
        mismatch,
    ),
    (r"^TypeError: '(\S+)' not supported between instances of '([\w.]+)' and '([\w.]+)'", mismatch),
    (r'^TypeError: can only concatenate (\w+) \(not "([\w.]+)"\)', joined),
    (r"^TypeError: can't multiply sequence by non-int of type '(\w+)'", repeated),
    (r"^TypeError: '(\w+)' object cannot be interpreted as an integer", whole_number_needed),
    (r"^TypeError: '(\w+)' object is not iterable", not_iterable),
    (r"^TypeError: argument of type '(\w+)' is not", nothing_inside),
    (r"^TypeError: object of type '(\w+)' has no len", no_length),
    (
        r"^TypeError: (?:%\w format|format argument).*, not (\w+)",
        lambda scene, type_name: (
            f"This place in the text is for a number, and its value is {kind(type_name)}. %s "
            "takes any value."
        ),
    ),
    (r"^TypeError: bad operand type for unary (.): '(\w+)'", bad_sign),
    (
        r"^TypeError: (?:(?:int|float)\(\) argument must be .*, not"
        r"|must be real number, not"
        r"|bad operand type for abs\(\):|type(?= \w+ doesn't define __round__)) '?(\w+)",
        lambda scene, type_name: wrong_argument(scene, "a number", type_name),
    ),
    (
        r"^TypeError: (?:.*must be str(?: or None)?, not"
        r"|.*arg must be str or a tuple of str, not) (\w+)",
        lambda scene, type_name: wrong_argument(scene, "text", type_name),
    ),
    (
        r"^TypeError: 'in <string>' requires string as left operand, not (\w+)",
        lambda scene, type_name: (
            f"in can only look for text inside text, and here it looks for {kind(type_name)}."
        ),
    ),
    (
        r"^TypeError: sequence item (\d+): expected str instance, (\w+)",
        lambda scene, place, type_name: (
            f"join can only join text, and the item at place {place} is {kind(type_name)}. "
            + (
                "Join one row at a time."
                if type_name == "list"
                else "Turn each into text with str()."
            )
        ),
    ),
    (r"^TypeError: can only join an iterable", "join needs a list of text between its brackets."),
    (
        r"^TypeError: not all arguments converted",
        "The left of this % is text. For a remainder, turn it into a number with int(). To "
        "fill in text, it needs one %s for each value.",
    ),
    (
        r"^TypeError: not enough arguments for format",
        "This text has more places marked with % than there are values for them.",
    ),
    (r"^TypeError: ord\(\) expected", "ord takes text of exactly one character."),
    (
        r"^TypeError: exceptions must derive",
        'raise needs an error, and not just a value. Write: raise ValueError("...")',
    ),
    (
        r"^TypeError: isinstance\(\) arg 2",
        "The second thing given to isinstance must be a type, such as int or str, with no "
        "quotes. Check that no variable has taken its name.",
    ),
)
