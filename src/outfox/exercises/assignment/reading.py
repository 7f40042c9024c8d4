"""Reads an assignment file's TOML, and says where in it a value is wrong."""

import re
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.wording import listing, shortened

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

T = TypeVar("T")

_MOST_DOTS = 16  # in a key: the time and memory that tomllib needs grow as their square
_KEY = r"""(?:[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*')"""
_DEEP_KEY = re.compile(rf"(?:^[\s\[]*|[{{,]\s*)(?:{_KEY}\s*\.\s*){{{_MOST_DOTS + 1}}}")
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

    def within(self, key: str) -> "AssignmentFile":
        """The table of this name. Two tables may each have a line with the same key."""
        table = self.fields.get(key)
        fields = table if isinstance(table, dict) else {}
        return replace(self, fields=fields, first_line=self._line_of(key) or 1)

    def error(self, key: str, cause: str) -> InputError:
        return InputError(cause, self.name, self._line_of(key))

    def _line_of(self, key: str) -> int | None:
        before = r'(?:[^#"]|"[^"]*")*?"?(?<![\w-])'  # neither in a comment nor in a text
        sets_key = re.compile(rf"""{before}{re.escape(key)}["']?\s*[=.\]]""")
        numbered = enumerate(self.lines[self.first_line - 1 :], self.first_line)
        return next((number for number, line in numbered if sets_key.match(line)), None)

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

    def require_known(self, key: str, name: str, known: Collection[str], kind: str) -> None:
        if name not in known:
            raise self.error(key, unknown(name, known, kind))


def read(path: Path) -> AssignmentFile:
    file = textfile.read(path, limits.PROGRAM_BYTES, "an assignment file")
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
        raise InputError("This is not an assignment file.", file.name) from None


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
