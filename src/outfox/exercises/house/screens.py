"""Finds the house, and the words around it, in what a student's game printed."""

import re
from functools import lru_cache
from typing import NamedTuple

from outfox.exercises.house.cases import Rows
from outfox.house.plan import FLOOR, PLAYER, WALL, House, Position, put

_FURNITURE = str.maketrans(dict.fromkeys("@t0123456789", FLOOR))
_MOST_ODD_ROWS = 2
_WORD = re.compile(r"[^\W\d]+(?:'\w+)?|[^\w\s,/'\[\]()]")


class Screen(NamedTuple):
    pictures: list[Rows]
    words: list[str]  # the other lines

    @property
    def said(self) -> str:
        return "\n".join(self.words)


@lru_cache(maxsize=64)
def read(text: str, rows: Rows) -> Screen:
    """A picture is a run of lines with the walls of `rows`, but for a row or two."""
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    walls, wanted = _walls(lines), _walls_of_house(rows)
    height = len(rows)
    tops = range(len(lines) - height + 1)
    matches = [top for top in tops if walls[top : top + height] == wanted]
    if not matches and WALL in text:
        odd = [sum(map(str.__ne__, walls[top : top + height], wanted)) for top in tops]
        fewest = min([*odd, _MOST_ODD_ROWS, height // 3])
        matches = [top for top in tops if odd[top] == fewest]
    drawn = {line for top in matches for line in range(top, top + height)}
    words = [line.strip() for number, line in enumerate(lines) if number not in drawn]
    return Screen([tuple(lines[top : top + height]) for top in matches], words)


@lru_cache(maxsize=512)
def words_in(text: str) -> tuple[str, ...]:
    """In small letters. A sign such as an arrow is a word, and a number is none."""
    return tuple(_WORD.findall(text.lower()))


def players(picture: Rows, house: House) -> list[Position]:
    """Each `@`, but for one that is only there because the house's file has it."""
    found = [
        (row, col)
        for row, line in enumerate(picture)
        if PLAYER in line
        for col, cell in enumerate(line)
        if cell == PLAYER
    ]
    return [place for place in found if place != house.start] or found


def player_in(text: str, house: House, last: bool = False) -> Position | None:
    """Where the player is first drawn, or last."""
    places = [p for picture in read(text, house.rows).pictures for p in players(picture, house)]
    return places[-1 if last else 0] if places else None


def differences(picture: Rows, rows: Rows, player: Position, house: House) -> list[Position]:
    """The cells in which `picture` is not `rows` with the player on them."""
    return [
        (row, col)
        for row, (shown, due) in enumerate(zip(picture, put(rows, player, PLAYER), strict=True))
        if shown != due.rstrip()
        for col in range(max(len(shown), len(due)))
        if shown[col : col + 1].strip() != due[col : col + 1].strip()
        and ((row, col) != house.start or player == house.start)
    ]


@lru_cache(maxsize=8)
def _walls_of_house(rows: Rows) -> list[str]:
    return _walls(rows)


def _walls(lines: Rows | list[str]) -> list[str]:
    return [line.rstrip() for line in "\n".join(lines).translate(_FURNITURE).split("\n")]
