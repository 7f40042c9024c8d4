"""Cuts a program into fingerprints: hashes of short stretches that a disguise leaves alone.

`total = total + n` and `t = t + k` are the same stretch, since a name stands only for how far back
it was last used. No stretch runs from one function into the next, so their order does not matter.
"""

import keyword
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from outfox.runner.outline import COMMENT_OR_STRING

MOST_READ = 200_000  # characters
ENOUGH = 0.7  # the share of the evidence that a copy has
FEWEST_IN_CODE = 40  # shared fingerprints; honest programs can have fewer in common by chance

_CODE_TOKENS, _COMMENT_WORDS = 8, 4  # in one stretch
_SHORT_FUNCTION = 70  # tokens
# Brackets, commas and colons say little, and differ between two layouts of the same code.
_TOKEN = re.compile(
    rf"(?P<prose>(?x:{COMMENT_OR_STRING.pattern}))|\d[\w.]*"
    r"|(?P<name>\w+)(?P<call> *\()?|[-+*/%<>=!&|^]+|[\[{\n]"
)
_IMPORTS_ROBOT = re.compile(r"(?m)^(?:from|import) +outfox(?:\.| +import +)robot\b")
_LONG_QUOTES = re.compile(r"""("{3}|'{3})(?:(.*?)\1)?""")
_NAME_LINE = re.compile(r"(?i)#\s*name\s*:")
_CALL = re.compile(r"\w\(")
_WORD = re.compile(r"[^\W\d_]{2,}")  # so a sketch of a map, "R O O F", has none

Hash = Callable[[Hashable], int]


class Stretch(NamedTuple):
    fingerprint: int
    first_line: int
    last_line: int


class Fingerprints(NamedTuple):
    code: list[Stretch]  # where the student had many ways to write it
    routine: list[Stretch]  # robot code that honest students write alike
    comments: list[Stretch]
    exact: int  # a hash of all the code, with its own names and strings

    @property
    def stretches(self) -> list[Stretch]:
        return self.code + self.routine + self.comments


@dataclass
class _Passage:
    """A function, or all the code outside functions."""

    tokens: list[Hashable] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    last_use: dict[str, int] = field(default_factory=dict)

    def add(self, token: Hashable, line: int) -> None:
        self.tokens.append(token)
        self.lines.append(line)

    def add_name(self, name: str, line: int) -> None:
        here = len(self.tokens)
        distance = here - self.last_use.get(name, here)
        self.last_use[name] = here
        self.add(distance if distance < _CODE_TOKENS else 0, line)

    @property
    def is_routine(self) -> bool:
        """For a robot: short, or only the moves that the map dictates."""
        decides = "if" in self.tokens or "while" in self.tokens
        return len(self.tokens) < _SHORT_FUNCTION or not decides

    def stretches(self, hash_of: Hash) -> Iterator[Stretch]:
        hashed = map(hash_of, windows(self.tokens, _CODE_TOKENS))
        return map(Stretch, hashed, self.lines, self.lines[_CODE_TOKENS - 1 :])


def fingerprints(text: str, hash_of: Hash = hash) -> Fingerprints:
    """`hash_of` is for the code. Python's own is quick, but differs between computers."""
    passages, comments, exact = _read(_tokens(text[:MOST_READ]))
    found = Fingerprints([], [], comments, exact)
    is_robot = _IMPORTS_ROBOT.search(text)
    for passage in passages:
        kind = found.routine if is_robot and passage.is_routine else found.code
        kind.extend(passage.stretches(hash_of))
    return found


def hashes(stretches: Sequence[Stretch]) -> set[int]:
    return {stretch.fingerprint for stretch in stretches}


def windows(tokens: Sequence[Hashable], length: int) -> Iterator[tuple[Hashable, ...]]:
    return zip(*(tokens[start:] for start in range(length)), strict=False)


def word_fingerprints(prose: str) -> set[int]:
    return set(map(hash, windows(_WORD.findall(prose.casefold()), _COMMENT_WORDS)))


def _tokens(text: str) -> list[re.Match[str]]:
    matches = list(_TOKEN.finditer(text))
    if matches and matches[-1]["unclosed"] is not None:
        # Any of the long strings may be the one that lacks its end, so none may leave its line.
        text = _LONG_QUOTES.sub(lambda quoted: "#" if quoted[2] is None else quoted[0], text)
        matches = list(_TOKEN.finditer(text))
    return matches


def _read(matches: list[re.Match[str]]) -> tuple[list[_Passage], list[Stretch], int]:
    defined = {new["name"] for word, new in pairwise(matches) if word[0] in ("def", "class")}
    outside = _Passage()
    comments: list[Stretch] = []
    written = []
    passages, passage = [outside], outside
    line, line_start, starts_line = 1, 0, True
    for match in matches:
        token, name = match[0], match["name"]
        if token == "\n":
            line, line_start, starts_line = line + 1, match.end(), True
            continue
        if token[0] == "#" or (starts_line and token.startswith(('"""', "'''"))):
            comments += _comment_stretches(token, line)
        elif name == "def":
            passage = _Passage()
            passages.append(passage)
        else:
            passage = outside if match.start() == line_start else passage
            written.append(name or token)
            if not name:
                passage.add("text" if match["prose"] else token, line)
            elif keyword.iskeyword(name) or (match["call"] and name not in defined):
                passage.add(name, line)  # the student cannot rename this
            else:
                passage.add_name(name, line)
        line, starts_line = line + token.count("\n"), False
    return passages, comments, hash(tuple(written))


def _comment_stretches(text: str, first_line: int) -> Iterator[Stretch]:
    for line, words in enumerate(text.split("\n"), first_line):
        # Code that is commented out is still code, and a copy is signed with another name.
        if not _CALL.search(words) and not _NAME_LINE.match(words):
            yield from (Stretch(each, line, line) for each in word_fingerprints(words))
