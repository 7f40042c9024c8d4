"""Says how far Python can read a statement, and what it finds there."""

import codeop
import keyword
import re
import warnings
from bisect import bisect_left

from outfox.runner.explain.mistakes import Mistake
from outfox.runner.explain.syntax.line import NAME, Line
from outfox.runner.guard.counters import COMPILE_ERRORS

_TOKEN = r'\b[bfru]+"\x01*"|"\x01*"|\d*\.\d\w*|\d+\.|\w+|->|([*/<>])\1=?|[-+*/%<>=!:]=|\S'
_VALUE = rf'{NAME}|[\d"]|\.\d|True\b|False\b|None\b'
_ABOVE = dict.fromkeys(["elif", "else"], "if x: pass\n")
_ABOVE |= dict.fromkeys(["except", "finally"], "try: pass\n")
_MOST_SHOWN = 40  # characters


def where_it_stops(statement: dict[int, Line]) -> Mistake | None:
    """The statement's lines are given by number. None if Python can read it all."""
    tokens = [(n, m) for n, line in statement.items() for m in line.find(_TOKEN) if m[0] != "\\"]
    words = [match[0] for _, match in tokens]

    def fits(count: int, following: str = "") -> bool:
        return _can_go_on(f"{_ABOVE.get(words[0], '')}{' '.join(words[:count])} {following}")

    def typed(index: int) -> str:
        return statement[tokens[index][0]].code[slice(*tokens[index][1].span())][:_MOST_SHOWN]

    if not words:
        return None
    read = bisect_left(range(len(words)), True, key=lambda index: not fits(index + 1))
    if not read:
        return Mistake(tokens[0][0], f"An instruction cannot start with `{typed(0)}`.")
    (number, last), before = tokens[read - 1], typed(read - 1)
    wanted = "" if before == ":" or not fits(read, "x") else "value" if fits(read, "1") else "name"
    if read == len(words):
        if not wanted or before in (";", ",", "return"):
            return None
        return Mistake(number, f"The line ends after `{before}`, where Python expects a {wanted}.")
    found, line = typed(read), statement[number]
    start = line.code[: last.end()]
    start = start if len(start) <= _MOST_SHOWN else f"...{start[-_MOST_SHOWN:]}"
    advice = f"Python can read as far as `{start}`, but `{found}` cannot come next."
    if tokens[read][0] != number:
        advice += f" It takes line {tokens[read][0]} as part of this one."
    return Mistake(number, f"{advice} {_rule(last[0], words[read], wanted)}".strip())


def _rule(before: str, found: str, wanted: str) -> str:
    if re.match(r"[\d.]+[^\W\d]", found):
        return "A name cannot start with a digit, and a number needs a * to multiply."
    if wanted and keyword.iskeyword(found):
        return f"It expects a {wanted} there, and `{found}` is one of its own words."
    if wanted:
        return f"It expects a {wanted} there."
    if found == "=":
        return "The left of = must be one variable, at the start of a line. It is == that compares."
    if re.fullmatch(r"[-+*/%]+=", found):
        return f"The left of {found} must be a variable, at the start of a line."
    if before == "print":
        return "What you give to print goes in round brackets."
    if re.match(_VALUE, found) and re.match(rf"{_VALUE}|[)\]}}]", before):
        return "The two stand side by side, with no sign, comma or word to join them."
    return ""


def _can_go_on(start: str) -> bool:
    """Whether some statement begins like this. The backslash keeps its line from ending."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return codeop.compile_command(f"{start} \\", symbol="exec") is None
    except COMPILE_ERRORS:
        return False
