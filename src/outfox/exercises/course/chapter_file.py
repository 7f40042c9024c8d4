"""Reads a teacher's chapter of lessons, as data. Nothing here imports or runs what it names."""

import builtins
import keyword
import re
import unicodedata
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple

from outfox import limits, robot
from outfox.errors import InputError
from outfox.exercises.assignment import ideas, reading, writing
from outfox.exercises.assignment.reading import AssignmentFile
from outfox.robot import level_file, rules
from outfox.robot.levels import ANY_LEVEL
from outfox.runner.outline import outline_of

_KEYS = ("format", "title", "lesson")
_EXAMPLES = {
    "id": '"zigzag"',
    "title": '"The zigzag"',
    "idea": '"turning"',
    "text": '"Drive to the flag."',
    "starter": "'''def zigzag(): ...'''",
    "solution": "'''def zigzag(): ...'''",
}
_CHOICES = {
    "commands_off": tuple(rules.COMMAND_NAMES.values()),
    "loops_off": ("for", "while"),
    "must_use": ("while", "else", "elif", "and", "or"),
}
_LEAST = {"most_lines": 2, "spare_moves": 0}
_LESSON_KEYS = (*_EXAMPLES, *_CHOICES, *_LEAST, "maps", "hints", "pictured")
_ID = re.compile(r"[^\W\d_]\w{0,59}")
_TAKEN = {
    *(*keyword.kwlist, *dir(builtins), *robot.__all__, *ANY_LEVEL),
    *("runs", *(f"uses_{idea}" for idea in ideas.IDEAS)),
}


class Entry(NamedTuple):
    fields: dict[str, Any]  # of its Lesson: all that a student may see
    solution: str  # as it is written, or empty in the students' copy
    table: AssignmentFile


class Chapter(NamedTuple):
    title: str
    entries: list[Entry]
    file: AssignmentFile

    @property
    def students_copy(self) -> str:
        """With no solution, and none of the teacher's comments."""
        lines = writing.assignments({"format": writing.FORMAT, "title": self.title})
        for entry in self.entries:
            lines += ["", "[[lesson]]", *writing.assignments(entry.fields)]
        return "\n".join([*lines, ""])


def read(path: Path, earlier_ids: tuple[str, ...]) -> Chapter:
    """`earlier_ids` are those of our lessons that come before it."""
    file = reading.read(path, "a chapter's file")
    file.require_format(writing.FORMAT)
    for key in file.fields:
        if key in _LESSON_KEYS and key not in _KEYS:
            raise file.error(key, "This belongs to a lesson. Put it below a line: [[lesson]]")
        file.require_known(key, key, _KEYS, "key")
    entries, ids = [], set(earlier_ids)
    for table in file.tables("lesson", limits.LESSONS):
        entries.append(entry := _entry(table))
        if (name := entry.fields["id"].lower()) in ids:
            raise table.error("id", f'An earlier lesson has the id "{name}". Choose another.')
        ids.add(name)
    title = reading.one_line(file.get("title", str, 'title = "Robot club"'))
    return Chapter(title or "Your teacher's lessons", entries, file)


def _entry(table: AssignmentFile) -> Entry:
    for key in table.fields:
        if key == "family":
            cause = 'Only our own lessons have a family. List the worlds, as in: maps = ["ROOF"]'
            raise table.error(key, cause)
        table.require_known(key, key, _LESSON_KEYS, "key of a lesson called")
    texts = {key: table.get(key, str, f"{key} = {each}") or "" for key, each in _EXAMPLES.items()}
    for key in "id", "title", "text":
        if not texts[key].strip():
            raise table.error(key, f"This lesson needs its {key}, as in: {key} = {_EXAMPLES[key]}")
    name, maps = _id(table, texts["id"].strip()), _maps(table)
    hints = table.list_of("hints", str, 'hints = ["Turn first.", "Then drive."]') or []
    fields: dict[str, Any] = {
        "id": name,
        "title": reading.one_line(texts["title"]),
        "idea": reading.one_line(texts["idea"]),
        "text": _tidied(texts["text"]),
        "hints": tuple(filter(None, map(_tidied, hints))),
        "starter": _tidied(texts["starter"]),
        "maps": maps,
        **{key: _chosen(table, key) for key in _CHOICES},
    }
    fields = {key: value for key, value in fields.items() if value}
    for key, least in _LEAST.items():
        if key in table.fields:
            fields[key] = table.number(key, least, limits.CORRIDOR_TILES)
    if "pictured" in table.fields:
        fields["pictured"] = table.number("pictured", -len(maps), len(maps) - 1)
    for key in "starter", "solution":
        if texts[key].strip() and name not in outline_of(dedent(texts[key])).top_level:
            raise table.error(key, f"The {key} needs this line, above its commands: def {name}():")
    return Entry(fields, dedent(texts["solution"]).rstrip(), table)


def _id(table: AssignmentFile, name: str) -> str:
    is_as_python_reads_it = name.isidentifier() and unicodedata.is_normalized("NFKC", name)
    if not (_ID.fullmatch(name) and is_as_python_reads_it):
        cause = 'The id names a function, so it is one short word, as in "zig_zag_2".'
        raise table.error("id", cause)
    if name in _TAKEN:
        raise table.error("id", f'Python or outfox uses the name "{name}" itself. Choose another.')
    return name


def _maps(table: AssignmentFile) -> tuple[str, ...]:
    example = 'maps = ["ROOF", "ROW/WOF"]'
    if not (written := table.list_of("maps", str, example)):
        raise table.error("maps", f"This lesson needs its worlds, as in: {example}")
    if len(written) > limits.LESSON_WORLDS:
        raise table.error("maps", f"There are too many maps. The limit is {limits.LESSON_WORLDS}.")
    return tuple(dict.fromkeys(_map(table, text) for text in written))


def _map(table: AssignmentFile, text: str) -> str:
    try:
        level = level_file.parse_typed(re.sub(r"/?\s*\n\s*", "/", text.strip()))
        if level_file.as_line(level) != level.map:
            raise InputError("A lesson's map has no options. To limit the moves, use spare_moves.")
    except InputError as error:
        first = table.line_of("maps") or table.first_line
        row = re.escape(text.strip().partition("\n")[0])
        whole = re.compile(rf"""(^|["'])\s*{row}\s*($|["'])""")
        below = enumerate(table.lines[first - 1 :], first)
        line = next((number for number, each in below if whole.search(each)), first)
        raise InputError(error.cause, table.name, line) from None
    return level.map


def _chosen(table: AssignmentFile, key: str) -> tuple[str, ...]:
    written = table.list_of(key, str, f'{key} = ["{_CHOICES[key][0]}"]') or []
    for word in written:
        table.require_known(key, word, _CHOICES[key], f"choice for {key} called")
    return tuple(written)


def _tidied(text: str) -> str:
    return dedent(text).strip("\n").rstrip()
