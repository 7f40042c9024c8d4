"""A teacher's exercise as plain data, with its cases and without its answer."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from outfox import limits, textfile
from outfox.errors import InputError
from outfox.exercises.calls.outcome import Outcome
from outfox.exercises.student_files import is_safe
from outfox.runner.messages import decoded

T = TypeVar("T")

FORMAT = 1
ID = re.compile(r"\w[\w-]{0,59}")
MOST_CHECKS = 100

_MOST_BYTES = 128 * limits.MB


class Case(NamedTuple):
    arguments: str  # literals, as between the brackets of a call
    expected: Outcome


@dataclass(frozen=True)
class Expectation:
    """What the answer was seen to do in one check."""

    cases: tuple[Case, ...] = ()  # smallest first
    # Texts that hold one of those to be shown, and mean something else: "odd" is in "not odd".
    rivals: tuple[str, ...] = ()
    large: int = 0  # how many of the cases, at their end, have large numbers

    @property
    def small_cases(self) -> tuple[Case, ...]:
        return self.cases[: len(self.cases) - self.large]


@dataclass(frozen=True, kw_only=True)
class CheckSpec:
    """One [[check]] of exercise.toml."""

    id: str
    name: str
    points: int
    part: int | None = None
    advice: str = ""
    hidden: bool = False
    by_teacher: bool = False
    call: str = ""
    check_arguments: bool | None = None  # None leaves it to what the answer does
    forbids: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()
    shows: tuple[str, ...] = ()
    expectation: Expectation = field(default_factory=Expectation)

    @property
    def is_dialog(self) -> bool:
        return bool(self.typed or self.shows)

    @cached_property
    def compares_arguments(self) -> bool:
        """A task that wants them left alone has to say so: many right programs use up a list."""
        return self.check_arguments or any(case.expected.after for case in self.expectation.cases)


@dataclass(frozen=True, kw_only=True)
class Definition:
    format: int = FORMAT
    id: str
    title: str
    handout: str  # without its title
    starter: str
    data: Mapping[str, str]
    checks: tuple[CheckSpec, ...]
    withheld_points: int = 0  # of hidden checks that this copy lacks


def as_json(value: Any) -> str:
    """With about one case a line, for people and for version control."""
    text = json.dumps(asdict(value), separators=(",\n", ": "))
    return text.replace(',\n"', ', "').replace('",\n[', '", [') + "\n"


def read_json(path: Path, kind: type[T], cure: str) -> T:
    text = textfile.read(path, _MOST_BYTES, "an exercise's cases").text
    try:
        fields = json.loads(text)
        if fields["format"] == FORMAT:
            return decoded(fields, kind)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"This file is damaged. {cure}", str(path)) from None
    cause = f"This outfox reads format {FORMAT}. For a later one, update outfox."
    raise InputError(cause, str(path))


def read(path: Path) -> Definition:
    """Anyone may have written the file, and some of its names become the names of files."""
    cure = "Ask your teacher for a new copy."
    definition = read_json(path, Definition, cure)
    checks = definition.checks
    is_sound = (
        all(map(ID.fullmatch, [definition.id, *(check.id for check in checks)]))
        and all(map(is_safe, definition.data))
        and len({check.id for check in checks}) == len(checks) <= MOST_CHECKS
        and all(map(_can_be_judged, checks))
    )
    if not is_sound:
        raise InputError(f"This file is damaged. {cure}", str(path))
    return definition


def _can_be_judged(check: CheckSpec) -> bool:
    if check.call:
        return check.call.isidentifier() and bool(check.expectation.cases)
    return check.by_teacher or bool(check.shows)
