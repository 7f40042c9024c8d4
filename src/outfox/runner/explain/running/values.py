"""Values of the right kind that still will not do, and files that cannot be used."""

import ast
import re
from pathlib import Path

from outfox import limits
from outfox.runner.explain.mistakes import closest
from outfox.runner.explain.running.scene import Rule, Scene, code, is_a, is_plain, shown


def not_a_number(scene: Scene, function: str, quoted: str) -> str:
    advice, text = (
        f"{function}() cannot make a number out of {quoted}.",
        quoted[1:-1].removesuffix("\\n").strip(),
    )
    if not text:
        return f"{advice} The text is empty."
    if re.fullmatch(r"-?\d*\.\d+", text):
        return f"{advice} It has a point in it, so use float()."
    if re.fullmatch(r"-?\d+,[\d,]+", text):
        return f"{advice} A number cannot have a comma in it."
    if text in scene.variables and any(node.value == text for node in scene.nodes(ast.Constant)):
        return f"{advice} For the variable {text}, leave out the quotes."
    return f"{advice} The text must hold one number in digits, and nothing else."


def divides_by_zero(scene: Scene) -> str:
    def is_zero(node: ast.BinOp) -> bool:
        divisor = scene.value(node.right)
        return (
            isinstance(node.op, ast.Div | ast.FloorDiv | ast.Mod)
            and is_a(divisor, int, float)
            and not divisor
        )

    advice = "This divides by zero, which has no answer."
    node = scene.only(ast.BinOp, is_zero)
    if node and not isinstance(node.right, ast.Constant):
        return f"{advice} {code(node.right)} is 0 here."
    return advice


def not_there(scene: Scene) -> str:
    advice = "What this looks for is not there."
    match [*scene.calls("remove"), *scene.calls("index")]:
        case [ast.Call(func=ast.Attribute(value=row), args=[item])] if not scene.is_in_library:
            if is_plain(value := scene.value(item)):
                return f"{advice} There is no {shown(value)} in {code(row)}."
    return advice


def nothing_to_compare(scene: Scene, function: str) -> str:
    given = {code(call.args[0]) for call in scene.calls(function) if len(call.args) == 1}
    what = given.pop() if len(given) == 1 else f"What {function} is given"
    return f"{what} is empty here, so it has no largest or smallest item."


def no_file(scene: Scene, name: str) -> str:
    advice = f"There is no file called {name}."
    if re.search(r"\\[tnr]|\\x0", name.replace("\\\\", "")):
        return f"{advice} A \\ in text starts a special character. In a file name, write / instead."
    folder, wanted = scene.program.folder, name[1:-1]
    paths = Path(folder).glob("*.*") if folder else []
    beside = [path.name for path in paths if path.name != scene.program.name]
    if meant := closest(wanted, beside, {}) or next(
        (other for other in beside if other.rpartition(".")[0] == wanted), None
    ):
        return f"{advice} Did you mean {meant!r}?"
    return f"{advice} Check its name and ending, and which folder it is in."


_FACTS = {
    r"^FileNotFoundError.*: ''$": "The name of the file is empty.",
    r"^MemoryError": (
        f"The program needs more than {limits.PROGRAM_MEMORY_BYTES // limits.MB} MB of memory, "
        "which is the limit. Look for a huge list or text, or one that grows for ever."
    ),
    r"^ValueError: (?:math domain|expected a (?:nonnegative|positive) input)": (
        "This has no answer for that number. A negative number has no square root, for example."
    ),
    r"^ValueError: empty range": (
        "There is no number to pick from, because this range ends before it starts."
    ),
    r"^ValueError: Sample larger": "This asks for more items than there are to pick from.",
    r"^ValueError: range\(\) arg 3": "The third number in range is the step, which cannot be 0.",
    r"^ValueError: empty separator": (
        "split cannot split at empty text. For a list of the letters, use list()."
    ),
    r"^ValueError: Unknown format code '.' for object of type 'str'": (
        "This format is for a number, and the value is text. Turn it into a number with float() "
        "or int()."
    ),
    r"^ValueError: (?:Invalid format specifier|Unknown format code|Format specifier missing)": (
        "What follows the colon inside the braces is not a format for this value. For two "
        "decimal places, write :.2f"
    ),
    r"^ValueError: I/O operation on closed file": (
        "The file is already closed. It closes at .close(), or at the end of its with block."
    ),
    r"^ValueError: (?:invalid mode|must have exactly one of)": (
        'The second thing given to open must be "r" to read, "w" to write or "a" to add.'
    ),
    r"^UnsupportedOperation: not writable": (
        'The file was opened for reading. To write, open it with "w", or with "a" to add to it.'
    ),
    r"^UnsupportedOperation: not readable": (
        'The file was opened for writing. To read it, close it and open it again with "r".'
    ),
    r"^IsADirectoryError": "This is the name of a folder, and a file is needed.",
    r"^UnicodeDecodeError": (
        "The file's letters are not stored in the way that Python expected. Save it as UTF-8, "
        'and open it with encoding="utf-8".'
    ),
    r"^OverflowError": "A number here has grown too large for Python to work with.",
    r"^EOFError": "The program asks for input here, but there is none left to read.",
    r"^StopIteration$": "next asks for another item, and there are none left.",
}


RULES: tuple[Rule, ...] = (
    (r"^ValueError: invalid literal for (int)\(\) with base 10: (.+)", not_a_number),
    (r"^ValueError: could not convert string to (float): (.+)", not_a_number),
    (r"^ValueError: (?:.* not in (?:list|tuple)$|substring not found)", not_there),
    (r"^ValueError: (max|min)\(\) .*empty", nothing_to_compare),
    (r"^ZeroDivisionError", divides_by_zero),
    (r"^FileNotFoundError.*?: ('.+'|\".+\")$", no_file),
    *_FACTS.items(),
)
