"""Levels as text, one a line: a map, then optionally `time=N` and `hidden`."""

import re

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.robot.levels import FIRST_CUSTOM_LEVEL, Level
from outfox.robot.rules import MOVES_PER_TILE
from outfox.wording import shortened

_WORD = re.compile(r"time\s*=\s*\S*|\S+", re.IGNORECASE)
_TIME = re.compile(r"time\s*=\s*([0-9]{1,9})")
_INVISIBLE_AS_SPACE = str.maketrans("\u200b\u2060", "  ")


def load(path: textfile.FilePath) -> dict[int, Level]:
    """The file's levels by their numbers, which start after the built-in ones."""
    file = textfile.read(path, limits.LEVEL_FILE_BYTES, "a level file")
    levels = []
    for number, line in enumerate(file.text.split("\n"), 1):
        try:
            if _words(line):
                levels.append(parse(line))
        except InputError as error:
            raise InputError(error.cause, file.name, number, error.column) from None
    if not levels:
        raise InputError("There is no level in this file. Write one a line: ROOBOF", file.name)
    return dict(enumerate(levels, FIRST_CUSTOM_LEVEL))


def parse(line: str) -> Level:
    words = _words(line)
    # outfox draws a map with spaces between its tiles, so it takes one back that way too.
    spaced = next((index for index, word in enumerate(words) if len(word[0]) > 1), len(words))
    map_words, option_words = words[: spaced or 1], words[spaced or 1 :]
    time, hidden = _options(option_words)
    try:
        return Level("".join(word[0] for word in map_words), time, map_allowed=not hidden)
    except InputError as error:
        columns = [column + 1 for word in map_words for column in range(*word.span())]
        raise InputError(error.cause, column=error.column and columns[error.column - 1]) from None


def as_line(level: Level) -> str:
    """The text that `parse` turns back into this level."""
    time = "" if level.time == MOVES_PER_TILE * len(level.map) else f" time={level.time}"
    return level.map + time + ("" if level.map_allowed else " hidden")


def _words(line: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(line.partition("#")[0].translate(_INVISIBLE_AS_SPACE)))


def _options(words: list[re.Match[str]]) -> tuple[int | None, bool]:
    time, hidden = None, False
    for word in words:
        option, column = word[0].lower(), word.start() + 1
        if option == "hidden":
            hidden = True
        elif not (match := _TIME.fullmatch(option)):
            raise InputError(
                f"{shortened(word[0])!r} is not an option. After the map, write time=12 (a whole "
                "number of moves) or hidden. Start a title or a comment with #.",
                column=column,
            )
        elif time is not None:
            raise InputError("This level's time is given twice.", column=column)
        else:
            time = int(match[1])
    return time, hidden
