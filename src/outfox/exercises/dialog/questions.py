"""An `input()` that is waiting: where it is in the program, and what it might take."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import CodeType, FrameType
from typing import NamedTuple

from outfox.runner.program import Program

Place = tuple[tuple[str, int], ...]  # the file and line of each call that led to the input()

_LINES_OF_A_MENU, _LINES_OF_A_PROMPT, _LONGEST_LINE = 12, 2, 200
_LONGEST_KEY = 12
_WORD = re.compile(r"[^\W_]+")
_MENU_KEY = re.compile(r"(?:^|[(\[<'\"]|[,;:?] |  )([^\W_]) ?[-.:=)\]>'\"](?! ?\d)", re.MULTILINE)
_EITHER = re.compile(r"([^\W_]+) ?/ ?(?=([^\W_]+))")


class Question(NamedTuple):
    place: Place
    screen: str  # all that was printed since the last answer
    is_pause: bool  # the program drops the answer
    code: tuple[CodeType, ...]  # of the calls, the innermost first

    @property
    def prompt(self) -> str:
        """The last line with a word in it: many games print a question, and then ask with "> "."""
        return "".join(_last_lines(self.screen, 1))

    @property
    def literals(self) -> list[str]:
        """The short texts in the code that asks, with which it may compare the answer."""
        return list(dict.fromkeys(text for code in self.code for text in _literals(code)))

    @property
    def offered(self) -> list[str]:
        """The answers that the screen holds out, as in "(y/n)", "2. Play" or "easy or hard"."""
        prompt = " ".join(_last_lines(self.screen, 1))
        menu = "\n".join(_last_lines(self.screen, _LINES_OF_A_MENU))
        words = _WORD.findall(prompt.lower())
        named = [text for text in self.literals if text.lower() in words]
        either = [word for pair in _EITHER.findall(prompt) for word in pair]
        keys = [*either, *_MENU_KEY.findall(menu)]
        return list(dict.fromkeys([*named, *map(str.lower, keys), *keys]))

    @property
    def named(self) -> list[str]:
        """Those that are offered, and any other word of the screen that the code has too."""
        words = set(_WORD.findall(self.screen.lower()))
        in_code = [text for text in self.literals if text.lower() in words or len(text) == 1]
        return list(dict.fromkeys([*self.offered, *in_code]))

    def answers(self, own: Sequence[str]) -> list[str]:
        """All that is worth trying, the likeliest first. `own` are those of the exercise."""
        if self.is_pause:
            return [""]
        lines = _last_lines(self.screen, _LINES_OF_A_PROMPT)
        words = _WORD.findall(" ".join(reversed(lines)))
        words = [*map(str.lower, words), *words, *(word[0].lower() for word in words)]
        others = [*self.named, "y", "n", "1", "2", "", *words, *self.literals]
        return list(dict.fromkeys([*self.offered, *own, *others]))


def waiting(program: Program, screen: str, is_pause: bool) -> Question:
    """The question that is being asked now. Recursion does not make it a new one."""
    calls: dict[CodeType, int] = {}
    for frame in reversed(list(_own_frames(program))):
        while frame.f_code in calls:
            calls.popitem()
        calls[frame.f_code] = frame.f_lineno
    place = tuple((code.co_filename, line) for code, line in calls.items())
    return Question(place, screen, is_pause, tuple(reversed(calls)))


def without(typed: str, text: str) -> str:
    """`text` with each echo of what was typed taken out."""
    return re.sub(rf"(?i)(?<!\w){re.escape(typed)}(?!\w)", "", text) if typed else text


def _own_frames(program: Program) -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe()
    while frame:
        file = frame.f_code.co_filename
        if file == program.name or file.startswith(program.folder or "\0"):
            yield frame
        frame = frame.f_back


def _last_lines(screen: str, number: int) -> list[str]:
    lines = [line.strip()[-_LONGEST_LINE:] for line in screen.split("\n") if _WORD.search(line)]
    return lines[-number:]


@lru_cache(maxsize=64)
def _literals(code: CodeType) -> list[str]:
    texts: list[object] = []
    for constant in code.co_consts:
        if isinstance(constant, frozenset):
            constant = tuple(sorted(constant, key=str))
        texts += constant if isinstance(constant, tuple) else [constant]
    short = [text for text in texts if isinstance(text, str) and len(text) <= _LONGEST_KEY]
    return [text for text in short if text.isalnum()]
