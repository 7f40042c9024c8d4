"""An exercise is a value: what it hands out, and the checks by which it is marked."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from outfox.exercises.failure import Failure
from outfox.exercises.results import Measure, Result
from outfox.exercises.samples import Sample
from outfox.exercises.teacher_check import TeacherCheck
from outfox.runner.connection import Connect
from outfox.runner.explain.mistakes import Vocabulary
from outfox.runner.program import Program

if TYPE_CHECKING:
    from outfox.robot.lessons.course import Course

E = TypeVar("E")

ASSIGNMENT_FILE = "assignment.toml"
CHECKS_FILE = "exercise.toml"  # in the folder of a teacher's own exercise
PACKED_FILE = "assignment-exercise.json"  # such an exercise as data, without its answer


class Evidence(Protocol):
    """What a probe has found out about a program. Each exercise adds what its judges need."""

    @property
    def timed_out(self) -> bool:
        """Whether the clock, and not a count, has ended a run."""

    def require_loaded(self) -> None:
        """Raise `Wrong` if the program cannot be run at all."""

    def notes(self) -> Sequence[Failure]:
        """Lines that look wrong. They are shown only if some check fails."""


@dataclass(frozen=True)
class Criterion(Generic[E]):
    """One check. No release changes an id.

    Its judge raises `Wrong` or `Undecided`, or returns a remark or None. It is judged only if all
    that it `needs` have passed. If it fails, and so has one that it is `excused_by`, it is
    skipped instead.
    """

    id: str
    part: int | None
    name: str
    points: int
    judge: Callable[[E], str | None]
    needs: Sequence[str] = ()
    excused_by: Sequence[str] = ()
    hidden: bool = False  # only marking runs it


class Authored(NamedTuple):
    """The material of an exercise in the teachers' format. It is plain text, and no template."""

    starter: str
    handout: str  # without its title
    packed: Callable[["Exercise"], str]  # the text of PACKED_FILE, with the checks that are marked
    answer: str = ""  # only beside the teacher's folder
    folder: Path | None = None
    attachments: Mapping[str, bytes] = {}  # handed out, but not given to programs


class OwnFile(NamedTuple):
    """A kind of file that a teacher may put in place of ours."""

    explanation: str  # for the assignment file
    apply: Callable[["Exercise", Path], "Exercise"]


class Option(NamedTuple):
    """Some text, or a table of texts, that a teacher may put in place of ours."""

    explanation: str  # for the assignment file
    usual: str | Mapping[str, str]
    read: Callable[[Any], Any]  # tidies what the teacher wrote, or raises `BadOptionError`


class BadOptionError(Exception):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key
        self.cause = cause


class Card(NamedTuple):
    """How the site's first page offers an exercise."""

    heading: str = ""  # if not its title
    blurb: str = ""
    picture: str = "fox-calm"
    colour: str = "house"  # that of one of the three games
    position: int = 100


@dataclass(frozen=True, kw_only=True)
class Exercise:
    id: str
    title: str
    parts: Mapping[int, str]  # the title of each part that is handed out
    criteria: tuple[Criterion[Any], ...]
    left_out: frozenset[str] = frozenset()  # ids that are judged only for others that need them
    probe: Callable[["Exercise", Program, Connect], AbstractContextManager[Evidence]]
    measure: Callable[[Any], Sequence[Measure]] = lambda evidence: ()
    # From its evidence: quick runs, on which a repair is tried before it is checked.
    samples: Callable[[Any, Result], Iterable[Sample]] = lambda evidence, result: ()
    material: (
        Path | Authored
    )  # a folder has handout.md and starter.py.txt, which are Jinja templates
    given_code: str = ""  # what the starter's template is filled in with
    answer: Path | None = None  # where the audit hook hides it from programs
    answer_edits: Mapping[str, str] = field(default_factory=dict)  # that its data calls for
    data: Callable[["Exercise"], Mapping[str, str]] = lambda exercise: {}  # files, by name
    functions: str  # a pattern for the names of those that a student writes
    has_everyday_names: bool = False  # so a program for another exercise may have one by chance
    has_sensors: bool = False
    vocabulary: Callable[[Program], Vocabulary] = lambda program: Vocabulary()  # its commands
    card: Card = field(default_factory=Card)
    room: str = ""  # of the page, for an exercise that is not done at the workbench
    course: "Course | None" = None  # if its checks are lessons
    settings: Mapping[str, Any] = field(default_factory=dict)  # JSON, which the probe is sent
    with_own: Mapping[str, OwnFile] = field(default_factory=dict)  # by its key in an assignment
    options: Mapping[str, Option] = field(default_factory=dict)  # likewise
    requires: tuple[str, ...] = ()  # ideas, such as "loop"
    late_penalty: int = 0  # per cent of the maximum
    teacher_checks: tuple[TeacherCheck, ...] = ()
    assignment_id: str = ""  # names its marks and its saved work; empty for a built-in exercise
    continues: str = ""  # the id of the assignment whose program the student starts from
    own_handout: str = ""  # a teacher's Markdown, in place of ours
    preface: str = ""  # likewise, above the handout
    # The assignment that this came from, as ASSIGNMENT_FILE and the files that it names.
    assignment_files: Mapping[str, str] = field(default_factory=dict)
    marking_files: Mapping[str, str] = field(default_factory=dict)  # those, with the hidden checks
    is_built_in: bool = True  # so that its id is enough to find it
    withheld_points: int = 0  # of hidden checks that have been taken out
    warnings: tuple[str, ...] = ()  # about the teacher's files, which may have been misread

    @property
    def folder(self) -> Path | None:
        """The teacher's own, if it was read from there."""
        if self.is_built_in or not isinstance(self.material, Authored):
            return None
        return self.material.folder

    @property
    def argument(self) -> str:
        """What to give `outfox check` in the student's folder."""
        return ASSIGNMENT_FILE if self.assignment_files else self.id

    @property
    def program_name(self) -> str:
        return f"{self.id.replace('-', '_')}.py"

    @property
    def marked(self) -> list[Criterion[Any]]:
        return [criterion for criterion in self.criteria if criterion.id not in self.left_out]

    def option(self, key: str) -> Any:
        return self.settings.get(key, self.options[key].usual)

    def points(self, part: int | None = None) -> int:
        """Of one part, or of all."""
        return sum(each.points for each in self.marked if part in (None, each.part))

    @property
    def max_mark(self) -> int:
        """The checks' points and the teacher's."""
        return self.points() + self.withheld_points + sum(c.points for c in self.teacher_checks)

    def without_hidden(self) -> "Exercise":
        """As students get it."""
        if not any(each.hidden for each in self.criteria):
            return self
        withheld = sum(each.points for each in self.marked if each.hidden)
        criteria = tuple(each for each in self.criteria if not each.hidden)
        return replace(self, criteria=criteria, withheld_points=self.withheld_points + withheld)

    @cached_property
    def fingerprint(self) -> str:
        """Differs between two exercises that could mark one program differently."""
        import hashlib  # it is slow to load, and only marking a class needs it

        facts = [self.id, [(each.id, each.points) for each in self.marked], dict(self.settings)]
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()

    @property
    def assignment_text(self) -> str:
        """As a site, a link and the page carry it."""
        return json.dumps(dict(self.assignment_files), sort_keys=True, ensure_ascii=False)

    @property
    def assignment_version(self) -> str:
        """Differs between two assignments that students could tell apart."""
        import hashlib

        return hashlib.sha256(self.assignment_text.encode(errors="replace")).hexdigest()[:16]

    def model_answer(self) -> str:
        if isinstance(self.material, Authored):
            return self.material.answer
        text = self.answer.read_text(encoding="utf-8") if self.answer else ""
        for old, new in self.answer_edits.items():
            text = text.replace(old, new)
        return text

    def starter_template(self) -> str:
        """Has every line of code that the starter can have, with no need of Jinja."""
        if isinstance(self.material, Authored):
            return self.material.starter
        return (self.material / "starter.py.txt").read_text(encoding="utf-8") + self.given_code
