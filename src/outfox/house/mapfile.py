"""Reads a house from a file or from text, as people type and paste them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.house.plan import FLOOR, PLAYER, TREASURE, WALL, House, Position
from outfox.wording import listing

# From the easiest to the hardest, each with a few words for a menu.
BUILT_IN = {
    "parlour": "a first room",
    "cottage": "one key and one door",
    "classic": "the house from the assignment",
    "library": "three keys among the shelves",
    "castle": "four keys, and a tower at each corner",
    "mansion": "five keys, and hard to walk in the fewest moves",
}

_NO_BREAK_SPACES = "\u00a0\u2007\u202f"
_UNKNOWN = re.compile(r"[^* 0-9t@]")
_WORD = re.compile(r"[^\W\d_t]{2}")
_LEGEND = (
    "A house is drawn with * for walls, spaces for floor, t for treasure, "
    "0 to 4 for keys, 5 to 9 for doors and @ for the start."
)
_MOST_CELLS = f"{limits.HOUSE_SIDE:,} x {limits.HOUSE_SIDE:,} cells"
_TOO_LARGE = f"The limit for a house is {_MOST_CELLS}."

_Line = tuple[int, str]  # a row, with the number of its line in the file


def load(path: textfile.FilePath) -> House:
    """Read a house file. If there is no such file, `path` may name a built-in house."""
    name = os.fspath(path)
    if name.lower() in BUILT_IN and not os.path.isfile(name):  # noqa: PTH113 (never raises)
        return built_in(name.lower())
    try:
        file = read(name)
    except InputError as error:
        if name.isalpha() and not os.path.exists(name):  # noqa: PTH110
            cause = f"{error.cause} The built-in houses are {listing(BUILT_IN)}."
            raise InputError(cause, name) from None
        raise
    return parse(file.text, file.name)


def built_in(name: str) -> House:
    return parse((Path(__file__).with_name("houses") / f"{name}.txt").read_text("ascii"), name)


def parse(text: str, file: str | None = None) -> House:
    """Read a house from the text of a map. `file` only names it in errors."""
    lines: list[_Line] = []
    for line in _map_lines(text):
        _check_row(line, len(lines), file)
        lines.append(line)
    if not lines:
        raise InputError(f"There is no house here: no line has a wall. {_LEGEND}", file)
    house = House(tuple(row.replace(PLAYER, FLOOR) for _, row in lines), _start(lines, file))
    if not house.treasures:
        raise InputError("This house has no treasure. Put a t where one should lie.", file)
    if not any(FLOOR in row for row in house.rows):
        raise InputError("This house has no floor to start on. Put an @ in it.", file)
    return house


def rows_in(text: str) -> list[str]:
    """The rows that `parse` reads in this text, whether or not they make a house."""
    return [row for _, row in _map_lines(text)]


def read(path: textfile.FilePath) -> textfile.TextFile:
    return textfile.read(path, limits.HOUSE_BYTES, f"a house of {_MOST_CELLS}")


def _map_lines(text: str) -> Iterator[_Line]:
    text = textfile.tidy(text).replace("T", TREASURE)
    for space in _NO_BREAK_SPACES:
        text = text.replace(space, FLOOR)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    walled = [at for at, (_, line) in enumerate(lines) if WALL in line]
    end = len(lines)
    while end and _is_caption(lines[end - 1][1]):
        end -= 1
    return iter(lines[walled[0] : max(end, walled[0] + 1)] if walled else [])


def _is_caption(line: str) -> bool:
    """Text under a house, and not its last row with a slip in it."""
    if WALL not in line:
        return bool(_UNKNOWN.search(line))
    return bool(_WORD.search(line)) and not line.rstrip().endswith(WALL) and WALL * 2 not in line


def _check_row(line: _Line, rows_above: int, file: str | None) -> None:
    number, row = line
    if rows_above == limits.HOUSE_SIDE:
        raise InputError(f"This house has too many rows. {_TOO_LARGE}", file, number)
    if unknown := _UNKNOWN.search(row):
        raise InputError(_why_unknown(unknown[0]), file, number, unknown.start() + 1)
    if len(row) > limits.HOUSE_SIDE:
        raise InputError(f"This row is {len(row):,} cells long. {_TOO_LARGE}", file, number)


def _why_unknown(character: str) -> str:
    if character == "\t":
        return "There is a tab here, and editors differ on how wide a tab is. Use spaces instead."
    if character.isascii() and character.isprintable():
        return f'"{character}" means nothing in a house. {_LEGEND}'
    import unicodedata

    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    shown = f'"{character}" ({name})' if character.isprintable() else f"The invisible {name}"
    return f"{shown} means nothing in a house. {_LEGEND}"


def _start(lines: list[_Line], file: str | None) -> Position | None:
    marks = (
        (row, mark.start())
        for row, (_, text) in enumerate(lines)
        for mark in re.finditer(PLAYER, text)
    )
    first, second = next(marks, None), next(marks, None)
    if first and second:
        cause = f"This is a second @ (the first is on line {lines[first[0]][0]}). Keep only one."
        raise InputError(cause, file, lines[second[0]][0], second[1] + 1)
    return first
