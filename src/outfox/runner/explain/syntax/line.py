"""One line of code that Python could not read, and the shape of a repair to it."""

import builtins
import keyword
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from outfox.runner.outline import outline_of

LONGEST_LINE = 300
BLOCK = r"(?:def|if|elif|else|while|for|try|except|finally|with|class)"
KEYWORD = rf"(?:{'|'.join(keyword.kwlist)})\b"
NAME = rf"\b(?!{KEYWORD})[^\W\d]\w*\b"
PARTNERS = {"(": ")", "[": "]", "{": "}"}

_TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(#.*)|["'].*""")
_HIDDEN = "\x01"  # stands for a character of a string


class Repair(NamedTuple):
    code: str  # the line when mended, without its indent. Several lines if it was split.
    reason: str
    is_guess: bool = False  # another is as likely, so only the reason is shown
    is_odd: bool = False  # no advice, unless a run bears it out


class Names(NamedTuple):
    """What the words in a file stand for, as far as can be told without parsing it."""

    functions: frozenset[str]
    variables: frozenset[str]
    words: frozenset[str]

    @classmethod
    def of(cls, source: str, commands: tuple[str, ...]) -> "Names":
        source = "\n".join(line[:LONGEST_LINE] for line in source[:50_000].split("\n"))
        defined = outline_of(source).functions
        functions = {*commands, *(function.name for function in defined)}
        functions |= {name for name in dir(builtins) if name.islower()}
        lists = re.findall(
            r"(?m)^[ \t]*(\w+(?:, *\w+)*) *=(?!=)|\bfor +([\w, ]+?) in\b"
            r"|\b(?:import|as|class) (.*)|\blambda([^:\n]*)",
            source,
        )
        parameters = (function.header.code.partition("(")[2] for function in defined)
        words = re.findall(r"\w+", " ".join([*map(" ".join, lists), *parameters]))
        words += dir(math) if re.search(r"from +math +import *\*", source) else []
        return cls(frozenset(functions), frozenset(words), frozenset(re.findall(r"\w+", source)))

    def has(self, word: str) -> bool:
        return word in self.functions or word in self.variables


@dataclass(frozen=True)
class Line:
    code: str  # without its indent and its comment
    names: Names
    opens_block: bool = False  # the next line is further in
    inside: str = ""  # the brackets that earlier lines have left open

    @cached_property
    def shape(self) -> str:
        return shape_of(self.code)

    def find(self, pattern: str) -> Iterator[re.Match[str]]:
        """Matches outside strings, since anything goes in those."""
        return re.finditer(pattern, self.shape)

    def put(self, start: int, end: int, text: str) -> str:
        return self.code[:start] + text + self.code[end:]

    def open_at(self, column: int) -> str:
        return still_open(self.inside + self.shape[:column])


@dataclass(frozen=True)
class Rewrite:
    """A repair by pattern. `{1}` in the `text` or the `reason` is the first group."""

    pattern: str
    text: str
    reason: str
    is_guess: bool = False

    def __call__(self, line: Line) -> Iterator[Repair]:
        """At every match at once, and then at each alone."""
        matches = list(line.find(self.pattern))
        for chosen in [matches, *([match] for match in matches)] if matches else []:
            code = line.code
            for match in reversed(chosen):
                groups = [line.code[slice(*match.span(n))] for n in range(match.re.groups + 1)]
                code = code[: match.start()] + self.text.format(*groups) + code[match.end() :]
            yield Repair(code.strip(), self.reason.format(*groups), self.is_guess)


def shape_of(code: str) -> str:
    """Of the same length, with the inside of each string hidden."""

    def hidden(match: re.Match[str]) -> str:
        return f'"{_HIDDEN * (len(match[1]) - 2)}"' if match[1] else match[0]

    return _TEXT_OR_COMMENT.sub(hidden, code)


def code_of(text: str) -> str:
    text = text[:LONGEST_LINE]
    comment = next((m.start() for m in _TEXT_OR_COMMENT.finditer(text) if m[2]), len(text))
    return text[:comment].strip(" \t\r")


def indent_of(text: str) -> str:
    return text[: len(text) - len(text.lstrip(" \t"))]


def still_open(shape: str) -> str:
    opened: list[str] = []
    for character in shape:
        if character in PARTNERS:
            opened.append(character)
        elif character in PARTNERS.values() and opened:
            opened.pop()
    return "".join(opened)
