"""A lesson: what it says, the worlds that it is played on, and its limits."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import NamedTuple

from outfox.errors import InputError
from outfox.robot import rules, visibility
from outfox.robot.levels import Level
from outfox.wording import count, listing, shortened

FIRST_LINE = "from outfox.robot import *"

_WORD = re.compile(r"-?\d+|[^\W\d_]+")


class World(NamedTuple):
    map: str
    arguments: tuple[object, ...] = ()  # what the lesson's function is given there


Family = Iterator[World]


class Step(NamedTuple):
    """A part of a lesson's task that can be run by itself."""

    text: str
    prints: str = ""  # at its end, in the pictured world. The last step wins instead

    def is_shown_by(self, output: str) -> bool:
        """Labels, as in print("depth is", depth), and punctuation make no difference."""
        wanted = _WORD.findall(self.prints)
        printed = [word for word in _WORD.findall(output) if word in wanted or not word.isalpha()]
        return bool(wanted) and printed[-len(wanted) :] == wanted

    def remark_on(self, output: str) -> str:
        """How the output differs from the step's, if it does."""
        printed, wanted = output.strip().splitlines(), self.prints.splitlines()
        if not printed:
            return "It prints nothing yet."
        lengths = f"It prints {count(len(printed), 'line')}, and should print {len(wanted)}."
        if len(printed) > len(wanted):
            return f"{lengths} Look for an old print, or for one that is indented too far."
        if self.is_shown_by(output):
            return ""
        if len(printed) < len(wanted):
            return lengths
        for line, right in zip(printed, wanted, strict=True):
            if not self._replace(prints=right).is_shown_by(line):
                return f"It prints “{shortened(line, 60)}” where it should print “{right}”."
        return ""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """Its fields are the keys of a [[lesson]] in a chapter's file, but for the two numbers."""

    id: str  # also the name of the function that plays it, and of its check. It never changes
    number: int
    chapter: int
    title: str
    idea: str = ""
    text: str  # Markdown, as are the hints: paragraphs, `code` and indented examples
    hints: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()  # for a task that is too much to write at once
    starter: str
    maps: tuple[str, ...] = ()  # its worlds, or else
    family: str = ""  # the function in families/ that draws its worlds
    pictured: int | None = None  # which world is shown, smallest first. By default the middle one
    most_lines: int | None = None
    spare_moves: int | None = None  # beyond the fewest that win each world
    commands_off: tuple[str, ...] = ()
    loops_off: tuple[str, ...] = ()  # "for", "while"
    must_use: tuple[str, ...] = ()  # any one of these will do: "while", "else", "elif", "and", "or"

    @cached_property
    def arguments(self) -> dict[str, tuple[object, ...]]:
        """What the function is given, by the map of each world, smallest first."""
        return dict(sorted(self._drawn(), key=lambda world: (_size(world.map), world.map)))

    @cached_property
    def worlds(self) -> tuple[Level, ...]:
        return tuple(map(self._level, self.arguments))

    @property
    def example(self) -> Level:
        """The world in the picture."""
        maps = list(self.arguments)
        return self._level(maps[len(maps) // 2 if self.pictured is None else self.pictured])

    @property
    def picture(self) -> str:
        return "\n".join(visibility.draw(self.example))

    @property
    def limits(self) -> list[str]:
        """A sentence for each limit."""
        said = []
        if self.most_lines:
            where = " in both functions together" if self.starter.count("def ") > 1 else ""
            said.append(
                f"Use at most {self.most_lines} lines{where}. "
                "A def line counts, but comments and empty lines do not."
            )
        if self.spare_moves is not None:
            spare = count(self.spare_moves, "move") if self.spare_moves else "no moves"
            said.append(f"You have {spare} to spare. Turns and sensors use no moves.")
        if self.commands_off:
            said.append(f"Switched off: {listing(f'{name}()' for name in self.commands_off)}.")
        if self.loops_off:
            said.append(f"Use no {listing(self.loops_off, 'or')} loops.")
        if self.must_use:
            said.append(f"Your code must use {self.words_to_use}.")
        return said

    @property
    def words_to_use(self) -> str:
        return listing((f'"{word}"' for word in self.must_use), "or")

    def world(self, map_text: str) -> Level:
        """The lesson's world that has this map, with the moves that the lesson allows there."""
        if (wanted := "".join(map_text.split()).upper()) not in self.arguments:
            raise InputError(
                f"The lesson {self.id} has no world with this map. "
                f"One of its worlds is {self.example.map}"
            )
        return self._level(wanted)

    @property
    def has_arguments(self) -> bool:
        return any(self.arguments.values())

    def call(self, level: Level) -> str:
        """How the function is called in this world, or "" if it is given nothing."""
        # JSON spells these values as Python does, with the double quotes that the lessons use.
        given = ", ".join(map(json.dumps, self.arguments.get(level.map, ())))
        return given and f"{self.id}({given})"

    def _drawn(self) -> Iterable[World]:
        if self.maps:
            return map(World, self.maps)
        module, function = self.family.split(".")
        family: Family = getattr(import_module(f"{__package__}.families.{module}"), function)()
        return family

    def _level(self, map_text: str) -> Level:
        if self.spare_moves is None:
            return Level(map_text)
        return Level(map_text, (rules.fewest_moves(map_text) or 0) + self.spare_moves)


def _size(map_text: str) -> int:
    return sum(tile not in "W/" for tile in map_text)
