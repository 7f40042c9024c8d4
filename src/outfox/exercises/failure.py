"""Why a check did not pass, as fields. The terminal, the page and the reports lay them out."""

import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from textwrap import fill, indent
from typing import Any

from outfox.exercises.witness import Witness
from outfox.runner.call_chain import CallInProgress
from outfox.runner.explain.mistakes import Mistake
from outfox.runner.notebook import cell_at
from outfox.runner.program import Program
from outfox.wording import shortened

# Turns the arguments of an outfox command into a line to type.
Spelling = Callable[..., str]

_LABEL_WIDTH = 10


def as_installed(*arguments: str) -> str:
    """For text that is read on another machine, where we cannot know how outfox is started."""
    return " ".join(["outfox", *arguments])


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    code: str
    cell: tuple[int, int] | None = None  # of a notebook, and the line within that cell

    @property
    def where(self) -> str:
        if self.cell:
            return f"{self.file}, line {self.line} (code cell {self.cell[0]}, line {self.cell[1]})"
        return f"{self.file}, line {self.line}"

    def __str__(self) -> str:
        return f"{self.where}:  {self.code}"


def place_in(program: Program, line: int | None) -> Place | None:
    code = shortened(program.text_of(line).strip(), 100)
    return Place(program.name, line, code, cell_at(program.lines, line)) if line else None


@dataclass(frozen=True, kw_only=True)
class Failure:
    """Any field may be empty. `place` belongs to the `cause`, or else to what `happened`."""

    summary: str = ""  # of many runs, of which the other fields show one
    cause: str = ""  # only if the program or its run shows it
    given: str = ""  # the smallest input that fails, less the lines that the witness types
    expected: str = ""
    happened: str = ""
    advice: str = ""
    place: Place | None = None
    command: tuple[str, ...] = ()  # the arguments of an outfox command that shows it again
    not_started: bool = False  # nothing has been written for this check yet
    our_fault: bool = False  # outfox went wrong, so there is no verdict
    picture: Mapping[str, Any] | None = None  # for the page to draw: JSON, with its "game"
    notes: "tuple[Failure, ...]" = ()  # other lines that look wrong
    witness: Witness | None = None
    calls: tuple[CallInProgress, ...] = ()  # behind an error, until `given_code` has read them

    def __post_init__(self) -> None:
        if self.witness:
            object.__setattr__(self, "witness", self.witness.bounded())

    @classmethod
    def of_mistake(cls, program: Program, mistake: Mistake) -> "Failure":
        return cls(happened=mistake.advice, place=place_in(program, mistake.line))

    @property
    def gist(self) -> str:
        """What went wrong, under its line, without the input or the advice."""
        return _lines(str(self.place or ""), self.cause or self.happened) or self.summary

    @property
    def root(self) -> object:
        """The same for failures that have one explanation, whatever their inputs."""
        if self.cause:
            return self.cause
        if self.place:
            return self.place, self.happened
        return self.summary, self.expected, self.happened, self.advice

    @property
    def is_comparison(self) -> bool:
        return bool(self.inputs or self.expected or self.advice or self.command)

    @property
    def inputs(self) -> list[tuple[str, str]]:
        """The rows that say how to see it again, each with its label."""
        witness = self.witness or Witness()
        rows = [
            ("Input", self.given or witness.setting),
            ("Type", witness.to_type),
            ("Chance", witness.seeding),
        ]
        return [(label, text) for label, text in rows if text]

    @property
    def files_not_shown(self) -> dict[str, str]:
        """Those that it takes to see it again, and that `inputs` only describes or cuts short."""
        shown = "\n".join(text for _, text in self.inputs)
        files = self.witness.files if self.witness and self.witness.makes_files else {}
        return {name: text for name, text in files.items() if text.strip() not in shown}

    def text(self, width: int | None = None, spell: Spelling = as_installed) -> str:
        """Long lines are broken at `width`, but a command stays whole, to be copied."""
        notes = "".join(f"\n\n{note.text(width, spell)}" for note in self.notes)
        if not self.is_comparison and not (self.cause and self.happened):
            return wrapped(_lines(*dict.fromkeys([self.summary, self.gist])), width) + notes
        narrower = width and width - _LABEL_WIDTH
        advice = wrapped(self.advice, narrower)
        if self.command:
            advice = _lines(advice, f"Watch it, in your program's folder:  {spell(*self.command)}")
        rows = {
            **{f"{label}:": wrapped(text, narrower) for label, text in self.inputs},
            "Expected:": wrapped(self.expected, narrower),
            "Happened:": wrapped(self.happened if self.cause else self.gist, narrower),
            "Try:": advice,
        }
        lead = wrapped(_lines(self.summary, self.cause and self.gist), width)
        return _lines(lead, *(_labelled(label, text) for label, text in rows.items())) + notes

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self) | {"notes": [note.to_json() for note in self.notes]}
        return {name: value for name, value in fields.items() if value}


class Wrong(Exception):
    """Raised by a judge: the check fails."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


class Undecided(Exception):
    """Raised by a judge: we cannot tell. The failure says why, and what would let it be judged."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


def why_undecided(error: Exception) -> Failure:
    """Any error but `Undecided` itself is a fault of ours."""
    if isinstance(error, Undecided):
        return error.failure
    show_if_debugging(error)
    cause = (
        "outfox could not judge this, because its own checking went wrong. That is not counted "
        "against the program: a teacher must look at it. When you report this fault in outfox, "
        f"quote this: {error!r:.300}"
    )
    return Failure(cause=cause, our_fault=True)


def show_if_debugging(error: Exception) -> None:
    if os.environ.get("OUTFOX_DEBUG"):
        sys.excepthook(type(error), error, error.__traceback__)


def wrong(given: str, expected: str, happened: str, advice: str = "") -> Wrong:
    """The usual shape of a failure: the smallest input, both outcomes, and a next step."""
    return Wrong(Failure(given=given, expected=expected, happened=happened, advice=advice))


def wrapped(text: str, width: int | None) -> str:
    """Break only the lines that are too long, so that a picture keeps its spaces."""

    def folded(line: str) -> str:
        if not width or len(line) <= width:
            return line
        margin = " " * (len(line) - len(line.lstrip(" ")))
        return fill(line, width, subsequent_indent=margin, break_on_hyphens=False)

    return "\n".join(map(folded, text.split("\n")))


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))


def _labelled(label: str, text: str) -> str:
    return text and label.ljust(_LABEL_WIDTH) + indent(text, " " * _LABEL_WIDTH)[_LABEL_WIDTH:]
