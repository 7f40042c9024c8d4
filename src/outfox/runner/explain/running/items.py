"""Items that are not there, in lists, text and dictionaries, and values that do not unpack."""

import ast

from outfox.runner.explain.mistakes import closest
from outfox.runner.explain.running.origins import not_a_value
from outfox.runner.explain.running.scene import (
    FUNCTION_TYPES,
    SEQUENCES,
    UNKNOWN,
    Rule,
    Scene,
    code,
    is_a,
    is_plain,
    kind,
    plain_keys,
    shown,
    type_name,
)
from outfox.wording import count, listing

_ITEM_ITSELF = "The loop on line {line} gives each item itself, and not its place."


def out_of_range(scene: Scene) -> str:
    def is_missing(node: ast.Subscript) -> bool:
        owner, index = scene.value(node.value), scene.value(node.slice)
        return is_a(owner, *SEQUENCES) and is_a(index, int) and scene.value(node) is UNKNOWN

    node = None if scene.is_in_library else scene.only(ast.Subscript, is_missing)
    if not node:
        return (
            "This asks for a place that is not in the list or text. The first is 0, and the last "
            "is one less than the length."
        )
    owner, name = scene.value(node.value), code(node.value)
    advice = f"This asks for place {shown(scene.value(node.slice))} of {name}, which is empty."
    if owner:
        size = count(len(owner), "character" if is_a(owner, str) else "item")
        advice = (
            f"This asks for place {shown(scene.value(node.slice))} of {name}, which has {size}. "
            f"The first place is 0, so the last is {len(owner) - 1}."
        )
    if (loop := scene.loop_of(node.slice)) and code(loop.iter) == name:
        return f"{advice} {_ITEM_ITSELF.format(line=loop.lineno)}"
    is_growing = isinstance(node.ctx, ast.Store) and not owner
    return f"{advice} To make a list longer, use .append()." if is_growing else advice


def no_key(scene: Scene) -> str:
    key = scene.error.args[0] if is_a(scene.error, KeyError) and scene.error.args else UNKNOWN
    if not scene.nodes(ast.Subscript) and scene.calls("format"):
        return (
            f"The text has a place called {shown(key)}, and format was given no value with that "
            "name."
        )
    if not scene.nodes(ast.Subscript) and scene.calls("remove"):
        return f"{shown(key)} is not in the set, so it cannot be removed. Check with `in` first."
    node = scene.only(
        ast.Subscript,
        lambda node: is_a(scene.value(node.value), dict) and scene.value(node) is UNKNOWN,
    )
    if not node or not is_plain(key) or scene.is_in_library:
        return f"The dictionary has no entry for {shown(key)}. Check with `in` before you ask."
    keys, name = plain_keys(scene.value(node.value)), code(node.value)
    advice = f"{name} has no entry for {shown(key)}."
    if isinstance(node.slice, ast.Constant) and is_a(key, str) and key in scene.variables:
        held = scene.variables[key]
        if is_plain(held) and held in keys:
            return (
                f"{advice} With quotes, that is text and not your variable {key}. "
                f"Leave them out: {name}[{key}]"
            )
    if alike := [other for other in keys if str(other) == str(key)]:
        return (
            f"{advice} It has {shown(alike[0])}, but {kind(type_name(key))} never equals "
            f"{kind(type_name(alike[0]))}."
        )
    is_updated = any(
        isinstance(n.ctx, ast.Store) and code(n) == code(node) for n in scene.nodes(ast.Subscript)
    )
    if is_updated or any(
        call.func.value is node
        for call in scene.nodes(ast.Call)
        if isinstance(call.func, ast.Attribute) and call.func.attr == "append"
    ):
        return (
            f"{advice} An entry needs a first value before you can add to it, so check with `in` "
            "and make it if it is missing."
        )
    texts = [other for other in keys if is_a(other, str)]
    if (
        is_a(key, str)
        and isinstance(node.slice, ast.Constant)
        and (meant := closest(key, texts, {}))
    ):
        return f"{advice} Did you mean {shown(meant)}?"
    if 0 < len(scene.value(node.value)) == len(keys) <= 6:
        return f"{advice} It only has {listing(map(shown, keys))}."
    return f"{advice} Check with `in` before you ask."


def has_no_items(scene: Scene, type_name: str) -> str:
    node = scene.of_type(type_name, [part.value for part in scene.suspects(ast.Subscript)])
    whole = scene.only(ast.Subscript, lambda part: part.value is node)
    if (
        node
        and whole
        and isinstance(whole.ctx, ast.Load)
        and type_name in (*FUNCTION_TYPES, "type")
    ):
        name, definition = code(node), scene.definition(code(node))
        takes_nothing = (definition and not definition.args.args) or (
            name.endswith(("split", "keys", "readlines")) and scene.type_of(whole.slice) != "str"
        )
        if not takes_nothing and not scene.settings(name) and name not in ("list", "dict", "str"):
            advice = f"{name} is a function, so it takes round brackets and not square ones"
            parts = whole.slice.elts if isinstance(whole.slice, ast.Tuple) else [whole.slice]
            is_sliced = any(isinstance(part, ast.Slice) for part in parts)
            return f"{advice}." if is_sliced else f"{advice}: {name}({', '.join(map(code, parts))})"
    advice = f"{scene.is_what(node, type_name)}, which has no items to pick with square brackets."
    if type_name == "set" or type_name.startswith("dict_") or type_name in ("map", "filter", "zip"):
        advice = (
            f"{scene.is_what(node, type_name)}, whose items have no places. Turn it into a list "
            "first, with list()."
        )
    return not_a_value(scene, type_name, node) or advice


def cannot_change(scene: Scene, type_name: str) -> str:
    if type_name == "str":
        return "Text cannot be changed in place. Turn it into a list first, with list()."
    if type_name == "tuple":
        changed = [
            n.value for n in scene.suspects(ast.Subscript) if not isinstance(n.ctx, ast.Load)
        ]
        node = scene.of_type(type_name, changed)
        return f"{scene.is_what(node, type_name)}, which cannot be changed in place. A list can."
    return has_no_items(scene, type_name)


def wrong_index(scene: Scene, type_name: str | None = None) -> str:
    indexes = [
        part.slice
        for part in scene.suspects(ast.Subscript)
        if scene.type_of(part.value) != "dict" and scene.type_of(part.slice) != "int"
    ]
    if not type_name:  # Python 3.10 does not say, for text
        type_name = scene.type_of(indexes[0]) if len(indexes) == 1 else None
    advice = "A place in a list or text must be a whole number."
    if not type_name:
        divides = any(isinstance(part.op, ast.Div) for part in scene.nodes(ast.BinOp))
        return f"{advice} Divide with // to get a whole number." if divides else advice
    node = scene.of_type(type_name, indexes)
    if isinstance(node, ast.Tuple):
        return (
            f"{advice} A comma does not work there: write [row][column] for a list of lists, or "
            "[start:end] for a part."
        )
    advice = f"{advice} {scene.is_what(node, type_name)}."
    if node and (loop := scene.loop_of(node)):
        whole = scene.only(ast.Subscript, lambda part: part.slice is node)
        # A loop over other text, such as typed numbers, may well be meant to give places.
        if whole and (code(loop.iter) == code(whole.value) or _may_hold(scene, whole.value, node)):
            return f"{advice} {_ITEM_ITSELF.format(line=loop.lineno)}"
    if type_name == "float":
        return f"{advice} Divide with // to get a whole number."
    if node and is_a(value := scene.value(node), str) and value.strip().isdecimal():
        return f"{advice} Write: int({code(node)})"
    return not_a_value(scene, type_name, node) or advice


def _may_hold(scene: Scene, row: ast.expr, item: ast.expr) -> bool:
    held, wanted = scene.value(row), scene.value(item)
    return not is_a(held, list, tuple, str) or not is_plain(wanted) or wanted in plain_keys(held)


def unpacking(scene: Scene, trouble: str, names: str, values: str | None) -> str:
    advice = f"There are {names} variables to fill here, but more values than that."
    if trouble == "not enough":
        advice = (
            f"There are {names} variables to fill here, but only "
            f"{count(int(values or 0), 'value')}."
        )
    return f"{advice} {_unpacking_hint(scene) or 'Each variable needs exactly one.'}"


def nothing_to_unpack(scene: Scene, type_name: str) -> str:
    node = scene.of_type(type_name, [node.value for node in scene.nodes(ast.Assign)])
    advice = (
        f"There are several variables to fill here, but only one value, which is {kind(type_name)}."
    )
    return (
        not_a_value(scene, type_name, node)
        or f"{advice} {_unpacking_hint(scene) or 'Each variable needs its own.'}"
    )


def _unpacking_hint(scene: Scene) -> str | None:
    for loop in scene.nodes(ast.For):
        is_pair = isinstance(loop.target, ast.Tuple) and len(loop.target.elts) == 2
        if is_pair and is_a(scene.value(loop.iter), dict):
            return f"For each key with its value, go through {code(loop.iter)}.items()."
    if any(len(node.targets) > 1 for node in scene.nodes(ast.Assign)):
        return "To set two variables, give each a line of its own."
    return None


RULES: tuple[Rule, ...] = (
    (
        r"^IndexError: pop from empty|^KeyError: .*(?:empty set|is empty)",
        "This is empty, so there is nothing to pop. Check its length first.",
    ),
    (
        r"^IndexError: pop index",
        "pop takes a place, and the list has no such place. To take out an item by its value, "
        "use .remove().",
    ),
    (
        r"^IndexError: Cannot choose from an empty",
        "The list is empty, so there is nothing to choose from.",
    ),
    (
        r"^IndexError: Replacement index",
        "The text has more {{}} places than format was given values.",
    ),
    (r"^IndexError", out_of_range),
    (r"^KeyError", no_key),
    (r"^TypeError: '(\w+)' object is not subscriptable", has_no_items),
    (r"^TypeError: type '\w+' is not subscriptable", lambda scene: has_no_items(scene, "type")),
    (r"^TypeError: '(\w+)' object does(?: not|n't) support item", cannot_change),
    (r"^TypeError: \w+ indices must be integers(?: or slices)?(?:, not '?(\w+))?", wrong_index),
    (
        r"^TypeError: .*unhashable type: '(list|dict|set)'",
        lambda scene, type_name: (
            f"{kind(type_name).capitalize()} can change, so it cannot be a dictionary's key or go "
            "in a set. Use text or a tuple."
        ),
    ),
    (
        r"^ValueError: (too many|not enough) values to unpack \(expected (\d+)(?:, got (\d+))?",
        unpacking,
    ),
    (r"^TypeError: cannot unpack non-iterable (\w+)", nothing_to_unpack),
    (
        r"^RuntimeError: (?:dictionary|Set) (?:changed size|keys changed)",
        "This loop adds or removes items of the very thing that it is going through. Go "
        "through a copy, made with list().",
    ),
)
