"""Reads a teacher's folder, and tells the files to hand out from those that must stay there."""

import hashlib
import json
import keyword
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.exercises import catalogue
from outfox.exercises.authored import checks_file
from outfox.exercises.authored.checks_file import ChecksFile
from outfox.exercises.authored.definition import CheckSpec, Definition
from outfox.exercises.exercise import ASSIGNMENT_FILE, CHECKS_FILE, PACKED_FILE
from outfox.exercises.student_files import is_safe
from outfox.runner.program import load
from outfox.wording import printable

HANDOUT, STARTER = "handout.md", "starter.py"
ANSWER, INPUTS, CASES = "answer.py", "inputs.py", "outfox-cases.json"

# Our own files under any name that an editor, a copy or a sync gives them, and other clutter.
_PRIVATE = re.compile(
    r"""
    .* (answer|inputs|starter) .* \.py.* | .* handout .* \.md.* | .* outfox-cases .*
    | (answer|solution)s? \b .* \.(docx?|odt|pdf|rtf|html?|md)
    | assignment[-.] .* | .* \.toml .*
    | [.\#~] .* | .* ~ | .* \.(bak|backup|old|orig|save|sw.|te?mp|py[co]|ipynb|zip)
    | thumbs\.db | desktop\.ini | icon\r
    """,
    re.IGNORECASE | re.VERBOSE,
)
_JOURNAL = "journal.jsonl"  # every folder of marks has one
_PATH = re.compile(r"\w[\w.-]*(?:[/\\]+\w[\w.-]*)+")
_MOST_FILES, _MOST_DATA_BYTES = 100, 16 * limits.MB
_SHORTEST_TELLING_LINE = 8


@dataclass(frozen=True)
class Folder:
    path: Path
    checks: ChecksFile
    handout: str
    starter: str
    answer: str
    inputs: str
    data: Mapping[str, str]
    attachments: Mapping[str, bytes]  # such as pictures

    @cached_property
    def digest(self) -> str:
        """Of all that the cases and their proof rest on, wherever the folder is."""
        return digest_of(self.checks.text, self.starter, self.answer, self.inputs, self.data)

    @property
    def id(self) -> str:
        """It names the student's file too, which must not hide a module."""
        name = re.sub(r"\W+", "-", self.path.resolve().name.lower())[:50].strip("-") or "exercise"
        module = name.replace("-", "_")
        is_taken = name in (*catalogue.IDS, "assignment", "outfox") or f"{module}.py" in self.data
        is_pythons = module in sys.stdlib_module_names or keyword.iskeyword(module)
        return f"my-{name}" if is_taken or is_pythons else name

    def definition(self, checks: Iterable[CheckSpec]) -> Definition:
        """The handout's own heading is the title, unless exercise.toml gives one."""
        first, _, rest = self.handout.lstrip("\n").partition("\n")
        heading = first.removeprefix("# ").strip() if first.startswith("# ") else ""
        return Definition(
            id=self.id,
            title=self.checks.title or printable(heading) or self.id,
            handout=(rest if heading else self.handout).strip("\n"),
            starter=self.starter,
            data=self.data,
            checks=tuple(checks),
        )

    def error(self, name: str, line: int | None, cause: str) -> InputError:
        return InputError(cause, str(self.path / name), line)


def digest_of(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def read(path: Path) -> Folder:
    _require_teachers(path)
    checks = checks_file.read(path / CHECKS_FILE)
    handout = textfile.read(path / HANDOUT, limits.PROGRAM_BYTES, "a handout").text
    starter, answer = load(path / STARTER).source, load(path / ANSWER).source
    inputs = load(path / INPUTS).source if os.path.lexists(path / INPUTS) else ""
    public = f"{handout}\n{starter}"
    secrets = [_lines(text) - _lines(public) for text in (answer, inputs, checks.text)]
    data, attachments, room = {}, {}, _MOST_DATA_BYTES
    for name in _names_to_hand_out(path, f"{public}\n{answer}\n{checks.text}"):
        content = _bytes(path / name, room)
        room -= len(content)
        try:
            text = textfile.decode(content, name).text
        except InputError:
            attachments[name] = content
            continue
        if not _is_copy(text, secrets):
            data[name] = text
    return Folder(path, checks, handout, starter, answer, inputs, data, attachments)


def _require_teachers(path: Path) -> None:
    for name in PACKED_FILE, ASSIGNMENT_FILE:
        if os.path.lexists(path / name):
            cause = (
                f"This is a student's folder, since it holds {name}, so nothing in it is run as "
                "a teacher's. If the folder is yours, rename that file or move it out."
            )
            raise InputError(cause, str(path))
    if os.path.lexists(path / _JOURNAL):
        cause = (
            "This exercise's folder also holds marks, which would be handed out with it. "
            "Move them to a folder of their own."
        )
        raise InputError(cause, str(path / _JOURNAL))


def _names_to_hand_out(folder: Path, own_text: str) -> list[str]:
    """A Python file, or a file in an inner folder, only if the exercise speaks of it.

    The others are apt to be try-outs, students' work and marks.
    """
    try:
        names = sorted(entry.name for entry in folder.iterdir())
    except OSError as error:
        raise InputError(f"This folder cannot be read: {error.strerror}.", str(folder)) from None
    names = [
        n for n in names if not n.lower().endswith((".py", ".pyw")) or _is_imported(n, own_text)
    ]
    names += _inner_paths(folder, own_text)
    names = [name for name in names if not any(map(_PRIVATE.fullmatch, name.split("/")))]
    names = [name for name in names if os.path.isfile(folder / name)]  # noqa: PTH113 (never raises)
    if len(names) > _MOST_FILES:
        cause = f"This has too many files to hand out. The limit is {_MOST_FILES}."
        raise InputError(cause, str(folder))
    if unsafe := next((name for name in names if not is_safe(name)), None):
        cause = "To be handed out, this needs a short name of letters, digits, dots, - and _."
        raise InputError(cause, str(folder / unsafe))
    return names


def _is_imported(name: str, text: str) -> bool:
    module = re.escape(name.rpartition(".")[0])
    return bool(re.search(rf"\b(?:from +{module} +import|import +(?:\w+, *)*{module})\b", text))


def _inner_paths(folder: Path, text: str) -> Iterator[str]:
    paths = {re.sub(r"[/\\]+", "/", path).rstrip(".") for path in _PATH.findall(text)}
    for path in sorted(paths):
        if not os.path.lexists(folder / path.partition("/")[0] / _JOURNAL):
            yield path


def _bytes(path: Path, room: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(room + 1)
    except OSError as error:
        raise InputError(f"This file cannot be read: {error.strerror}.", str(path)) from None
    if len(content) > room:
        megabytes = _MOST_DATA_BYTES // limits.MB
        cause = f"With this file, the data to hand out is too large. The limit is {megabytes} MB."
        raise InputError(cause, str(path))
    return content


def _is_copy(text: str, secrets: Iterable[set[str]]) -> bool:
    """Whether it has over half of the lines of a file that is never handed out."""
    lines = _lines(text)
    return any(2 * len(secret & lines) > len(secret) for secret in secrets)


def _lines(text: str) -> set[str]:
    """Those that only code or settings would have, since an answer may quote its own data."""
    lines = (line.strip() for line in text.split("\n") if len(line) >= _SHORTEST_TELLING_LINE)
    return {line for line in lines if re.search(r"[=(]|^return ", line)}
