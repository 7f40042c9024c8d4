"""Reads an assignment file's TOML, and says where in it a value is wrong."""

import re
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.wording import listing, printable, shortened

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

T = TypeVar("T")

_MOST_DOTS = 16  # in a key: the time and memory that tomllib needs grow as their square
_KEY = r"""(?:[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*')"""
_DEEP_KEY = re.compile(rf"(?:^[\s\[]*|[{{,]\s*)(?:{_KEY}\s*\.\s*){{{_MOST_DOTS + 1}}}")
_COMMENT_OR_TEXT = re.compile(
    r'#.*|(?P<long>"{3}(?:\\[\s\S]|[^\\])*?"{3,5}'
    r"|'{3}[\s\S]*?'{3,5})"
    r'|"(?:\\.|[^"\\])*"'
    r"|'[^']*'"
)
_WRONG_KIND = "This is the wrong kind of value. Write it like: {example}"
_POSITION = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
# The first pattern that a line which is not TOML matches gives the advice.
_ADVICE = [
    (r"[“”„‘’]", 'This line has a curly quote. Type straight quotes instead: "'),
    (r'"[^"]*\\', 'Between double quotes, write a path with / and not \\, as in "maps/ours.txt".'),
    (r"=\s*[\d.]+\s*%", "Leave out the % sign."),
    (r"^\s*(\w+)\s*:", "Write = after {0}, and not a colon."),
    (r"=\s*\d+\s*,\s*\d", "Put a list in square brackets, as in [1, 2]. Points are whole numbers."),
    (r"=\s*\[?\s*(?!true|false)([^\W\d][^#,\]\"]*?)\s*(?:[#,\]]|$)", 'Put text in quotes: "{0}"'),
]


@dataclass(frozen=True)
class AssignmentFile:
    name: str
    lines: list[str]
    fields: Mapping[str, Any]
    first_line: int = 1  # of the table that the fields are in
    is_listed: bool = False  # whether that is a [[table]]

    def within(self, key: str) -> "AssignmentFile":
        """The table of this name. Two tables may each have a line with the same key."""
        table = self.fields.get(key)
        fields = table if isinstance(table, dict) else {}
        return replace(self, fields=fields, first_line=self.line_of(key) or 1)

    def tables(self, key: str, most: int) -> "list[AssignmentFile]":
        """Each [[key]], with no lines below its own, so that an error never points into another."""
        if not (tables := self.fields.get(key)):
            raise InputError(f"This has no {key}. Start each with a line: [[{key}]]", self.name, 1)
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise self.error(key, f"Start each {key} with two brackets on each side: [[{key}]]")
        if len(tables) > most:
            raise self.error(key, f"There are too many {key}s. The limit is {most}.")
        heading = re.compile(rf"""\s*\[\[\s*["']?{key}["']?\s*\]\]""")
        starts = [number for number, line in enumerate(self._keys, 1) if heading.match(line)]
        if len(starts) != len(tables):
            return [replace(self, fields=table) for table in tables]
        ends = [*(start - 1 for start in starts[1:]), len(self.lines)]
        return [
            replace(self, fields=table, lines=self.lines[:end], first_line=start, is_listed=True)
            for table, start, end in zip(tables, starts, ends, strict=True)
        ]

    def error(self, key: str, cause: str) -> InputError:
        """At the heading of a [[table]], if that has no such line."""
        line = self.line_of(key) or (self.first_line if self.is_listed else None)
        return InputError(cause, self.name, line)

    def line_of(self, key: str) -> int | None:
        before = r'(?:[^#"]|"[^"]*")*?"?(?<![\w-])'  # neither in a comment nor in a text
        sets_key = re.compile(rf"""{before}{re.escape(key)}["']?\s*[=.\]]""")
        numbered = enumerate(self._keys[self.first_line - 1 :], self.first_line)
        return next((number for number, line in numbered if sets_key.match(line)), None)

    @cached_property
    def _keys(self) -> list[str]:
        """The lines, less what is between three quotes: prose or code there can look like keys."""

        def kept(found: re.Match[str]) -> str:
            return "\n" * found[0].count("\n") if found["long"] else found[0]

        return _COMMENT_OR_TEXT.sub(kept, "\n".join(self.lines)).split("\n")

    def get(self, key: str, kind: type[T], example: str) -> T | None:
        value = self.fields.get(key)
        if value is not None and type(value) is not kind:
            raise self.error(key, _WRONG_KIND.format(example=example))
        return value

    def list_of(self, key: str, kind: type[T], example: str) -> list[T] | None:
        """A single value stands for a list of one."""
        if (value := self.fields.get(key)) is None:
            return None
        items = value if isinstance(value, list) else [value]
        if any(type(item) is not kind for item in items):
            raise self.error(key, _WRONG_KIND.format(example=example))
        return list(dict.fromkeys(items))

    def number(self, key: str, least: int, most: int) -> int:
        """1 if it is left out."""
        number = self.fields.get(key, 1)
        if type(number) not in (int, float) or number not in range(least, most + 1):
            raise self.error(key, f"This must be a whole number from {least} to {most:,}.")
        return int(number)

    def path(self, key: str, example: str) -> Path | None:
        """It starts from this file's folder."""
        name = self.get(key, str, f'{key} = "{example}"')
        return Path(self.name).parent / name.replace("\\", "/") if name else None

    def require_format(self, known: int) -> None:
        if self.get("format", int, "format = 1") not in (None, known):
            cause = f"This outfox reads format {known}. For a later one, update outfox."
            raise self.error("format", cause)

    def require_known(self, key: str, name: str, known: Collection[str], kind: str) -> None:
        if name not in known:
            raise self.error(key, unknown(name, known, kind))


def read(path: Path, kind: str = "an assignment file") -> AssignmentFile:
    file = textfile.read(path, limits.PROGRAM_BYTES, kind)
    text = file.text.replace("\u00a0", " ")  # pasted from a web page
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if _DEEP_KEY.search(line):
            cause = f"This key has too many dots. The limit is {_MOST_DOTS}."
            raise InputError(cause, file.name, number)
    try:
        return AssignmentFile(file.name, lines, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(str(error), file.name, lines) from None
    except (ValueError, RecursionError):
        raise InputError(f"This is not {kind}.", file.name) from None


def one_line(text: str | None) -> str:
    return printable(" ".join((text or "").split()))


def unknown(name: str, known: Collection[str], kind: str) -> str:
    """Says that there is no such `kind` of thing, and gives the nearest name or else them all."""
    cause = f'There is no {kind} "{shortened(name)}".'
    if nearest := get_close_matches(name.lower(), known, n=1):
        return f'{cause} Did you mean "{nearest[0]}"?'
    return f"{cause} Choose from {shortened(listing(known), 600)}."


def _not_toml(message: str, name: str, lines: list[str]) -> InputError:
    position = _POSITION.search(message)
    line = (
        int(position[1]) if position and position[1] else len("\n".join(lines).rstrip().split("\n"))
    )
    if "overwrite" in message or "twice" in message:
        return InputError("This is set twice. Keep just one of the two lines.", name, line)
    for pattern, advice in _ADVICE:
        if match := re.search(pattern, lines[line - 1][:500]):
            return InputError(advice.format(*match.groups()), name, line)
    cause = f'This is not TOML ({_POSITION.sub("", message)}). A line looks like: title = "Week 3"'
    return InputError(cause, name, line)
