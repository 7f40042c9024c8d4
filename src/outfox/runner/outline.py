"""The outline of a learner's source: its functions, what they use, its imports and its strings.

It is read from the layout of the text, with no grammar. So it survives a syntax error, knows every
version of Python, and takes time in step with the text's length, however deeply that is nested.
The marker's own process reads it, where a hostile file could crash Python's parser.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)

_LONG = 50_000  # characters
# A string that is never closed ends with its line, or with the text if it has three quotes.
COMMENT_OR_STRING = re.compile(
    r"""
    \#.*
    | (?= \w{0,2} ["'] )  # only for speed
      (?: \b (?: (?P<formatted> [rR]?[fFtT] | [fFtT][rR] ) | [rRbBuU]{1,2} ) )?
      (?: (?P<quotes> "{3} | '{3} ) (?P<long_text> (?s: .*? ) )
          (?: (?P=quotes) | (?P<unclosed> \Z ) )
        | (?P<quote> ["'] )
          (?P<text> (?: \\[\s\S] | (?(formatted) (?: \{\{ | \{[^{}\n]*\} ) | (?!) )
                      | (?!(?P=quote)) . )* )
          (?P=quote)?
      )
    """,
    re.VERBOSE,
)
_NAME = re.compile(r"\b([^\W\d]\w*)( *\()?")
_DEF = re.compile(r"(?:async\s+)?(?i:def)\s+(\w+)")  # a capital is a beginner's slip
_END_OF_DEF = re.compile(r"\)\s*(?:->[^:()]*)?:")
_IMPORT = re.compile(r"(?:from\s+([\w.]+)\s+)?import\b(.*)")
_NEVER_IN_BRACKETS = re.compile(r"\s*(?:(?i:def)\s|(?:class|import|return|while|pass)\b)")
_DOES_NOTHING = re.compile(r'(?:pass\b|\.\.\.|""|[\s;])*')


class String(NamedTuple):
    line: int
    text: str  # as it is written between its quotes


class Statement(NamedTuple):
    """A line of code, with those that continue it. It has no comment, and each string is `""`."""

    line: int
    last_line: int
    indent: int
    code: str

    @property
    def first_word(self) -> str:
        return re.split(r"\W", self.code, maxsplit=1)[0]

    @property
    def names(self) -> set[str]:
        """Keywords and attributes too."""
        return {name for name, _ in _NAME.findall(self.code)}

    @property
    def calls(self) -> set[str]:
        return {name for name, bracket in _NAME.findall(self.code) if bracket}


class Function:
    def __init__(self, name: str, header: Statement) -> None:
        self.name, self.header = name, header
        self.line, self.last_line = header.line, header.last_line
        self.body: list[Statement] = []  # of a function inside this one, only the def line
        end = _END_OF_DEF.search(header.code)
        if end and (on_same_line := header.code[end.end() :].strip()):
            self.body.append(header._replace(code=on_same_line))

    @property
    def is_top_level(self) -> bool:
        return self.header.indent == 0

    @property
    def is_written(self) -> bool:
        """Whether it is more than `pass`, `...` or a docstring."""
        return not all(_DOES_NOTHING.fullmatch(statement.code) for statement in self.body)

    @cached_property
    def names(self) -> set[str]:
        return {name for statement in self.body for name in statement.names}


class Outline:
    """Shared by all who read the source, so leave it as it is."""

    def __init__(self, source: str) -> None:
        code, self.strings = _without_comments_and_strings(source)
        self.statements = list(_statements(code))
        self.functions = list(_functions(self.statements))  # with methods and inner functions

    @cached_property
    def top_level(self) -> dict[str, Function]:
        """The functions whose def starts its line. Like Python, this keeps the last of a name."""
        return {function.name: function for function in self.functions if function.is_top_level}

    def matching(self, pattern: str) -> list[Function]:
        """The top-level functions with such a name, even if a later one takes its place."""
        is_match = re.compile(pattern).fullmatch
        return [each for each in self.functions if each.is_top_level and is_match(each.name)]

    def written(self, pattern: str) -> list[str]:
        """The names of those that are more than a stub."""
        return list(dict.fromkeys(each.name for each in self.matching(pattern) if each.is_written))

    @cached_property
    def imports(self) -> list[str]:
        """Dotted names: `from a import b, c` gives a.b and a.c, and `from a import *` gives a."""
        found = []
        for statement in self.statements:
            for part in re.split("[;:]", statement.code) if "import" in statement.code else ():
                if match := _IMPORT.match(part.strip()):
                    package = (match[1] or "")[:200]
                    names = re.findall(r"(?:^|,)[\s(]*([\w.]+|\*)", match[2]) or ["*"]
                    found += [f"{package}.{name}".strip(".*") for name in names]
        return [name for name in dict.fromkeys(found) if name]


# The marker asks several things about one student's files in a row.
_of_short_source = lru_cache(maxsize=16)(Outline)
_of_long_source = lru_cache(maxsize=1)(Outline)  # it can take a hundred times the text's memory


def outline_of(source: str) -> Outline:
    return _of_short_source(source) if len(source) < _LONG else _of_long_source(source)


def reachable(starts: Iterable[T], leads_to: Callable[[T], Iterable[T]]) -> set[T]:
    """The starts, and all that they lead to in any number of steps."""
    reached, waiting = set(), list(starts)
    while waiting:
        if (item := waiting.pop()) not in reached:
            reached.add(item)
            waiting += leads_to(item)
    return reached


def _functions(statements: Iterable[Statement]) -> Iterator[Function]:
    around: list[Function] = []
    for statement in statements:
        while around and statement.indent <= around[-1].header.indent:
            around.pop()
        for function in around:
            function.last_line = statement.last_line
        if around:
            around[-1].body.append(statement)
        if header := _DEF.match(statement.code):
            around.append(Function(header[1], statement))
            yield around[-1]


def _without_comments_and_strings(source: str) -> tuple[str, list[String]]:
    """The code, on the same lines as before, and the strings that were in it."""
    matches = list(COMMENT_OR_STRING.finditer(source))
    if matches and matches[-1]["unclosed"] is not None:
        # Any of the docstrings may lack its end, so let none run on into the next function.
        starts = [0, *(match.start() for match in re.finditer(r"\ndef ", source))]
        spans = zip(starts, [*starts[1:], len(source)], strict=True)
        matches = [match for span in spans for match in COMMENT_OR_STRING.finditer(source, *span)]
    pieces, strings = [], []
    line, position = 1, 0
    for match in matches:
        pieces += [source[position : match.start()], _stand_in(match)]
        line += source.count("\n", position, match.start())
        if text := match["text"] or match["long_text"]:
            strings.append(String(line, text))
        line, position = line + match[0].count("\n"), match.end()
    return "".join([*pieces, source[position:]]), strings


def _stand_in(match: re.Match[str]) -> str:
    if match[0].startswith("#"):
        return ""
    code = '""' if match["unclosed"] is None else '"'  # there may be work in an unclosed one
    if match["formatted"]:
        for name, bracket in _NAME.findall(" ".join(re.findall(r"\{([^{}]*)\}", match[0]))):
            code += f" {name}()" if bracket else f" {name}"
    return code + "\\\n" * match[0].count("\n")


def _statements(code: str) -> Iterator[Statement]:
    """Where a bracket is never closed, each of the lines after it stands by itself."""
    unfinished: list[Statement] = []
    depth = 0
    for part in _lines(code):
        if unfinished and _NEVER_IN_BRACKETS.match(part.code):
            yield from unfinished
            unfinished, depth = [], 0
        unfinished.append(part)
        depth += sum(map(part.code.count, "([{")) - sum(map(part.code.count, ")]}"))
        if depth <= 0:
            yield _joined(unfinished) if len(unfinished) > 1 else part
            unfinished, depth = [], 0
    yield from unfinished


def _joined(parts: list[Statement]) -> Statement:
    code = " ".join(part.code for part in parts)
    return parts[0]._replace(last_line=parts[-1].last_line, code=code)


def _lines(code: str) -> Iterator[Statement]:
    """Those with code on them. One that ends in a backslash takes the next with it."""
    line = 1
    for text in re.split(r"(?<!\\)\n", code):
        last_line = line + text.count("\n")
        if bare := text.replace("\\\n", " ").strip():
            margin = text[: len(text) - len(text.lstrip())]
            yield Statement(line, last_line, len(margin.expandtabs()), bare)
        line = last_line + 1
