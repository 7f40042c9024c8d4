"""What checking one program gives."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from outfox.exercises.failure import Failure, Place, Spelling, as_installed, wrapped
from outfox.runner.messages import decoded

Status = Literal["passed", "failed", "skipped", "undecided"]

UNDECIDED_MEANS = "Undecided points are not lost: outfox could not judge them, so a teacher must."


@dataclass(frozen=True)
class Check:
    name: str
    status: Status
    score: int
    max_score: int
    id: str = ""
    part: int | None = None  # None for a check of the whole program
    remark: str = ""  # on a check that passed, or which other check this one waits for
    failure: Failure | None = None
    notes: tuple[Failure, ...] = ()  # lines that look wrong, whichever check they spoil
    depends_on: str = ""  # the id of the check that it waits for

    @property
    def is_to_do(self) -> bool:
        return bool(self.failure and self.failure.not_started)

    @property
    def message(self) -> str:
        return self.text()

    def text(self, width: int | None = None, spell: Spelling = as_installed) -> str:
        said = [each.text(width, spell) for each in (self.failure, *self.notes) if each]
        return "\n\n".join(filter(None, [wrapped(self.remark, width), *said]))

    def to_json(self, spell: Spelling = as_installed) -> dict[str, Any]:
        return {
            "name": self.name,
            "status": self.status,
            "score": self.score,
            "max_score": self.max_score,
            "message": self.text(spell=spell),
            "id": self.id,
            "part": self.part,
        }

    def stored(self) -> dict[str, Any]:
        """With the fields behind the message, which are not part of the public JSON."""
        details = {
            "remark": self.remark,
            "depends_on": self.depends_on,
            "failure": self.failure and self.failure.to_json(),
            "notes": [note.to_json() for note in self.notes],
        }
        return self.to_json() | {"details": details}

    @classmethod
    def from_stored(cls, fields: Mapping[str, Any]) -> "Check":
        """An entry without details keeps its message as a single sentence."""
        details = fields.get("details") or (
            {"failure": {"happened": fields["message"]}}
            if fields["status"] == "failed"
            else {"remark": fields["message"]}
        )
        failure = details.get("failure")
        return cls(
            **{name: fields[name] for name in ("name", "status", "score", "max_score")},
            id=fields.get("id", ""),
            part=fields.get("part"),
            remark=details.get("remark", ""),
            depends_on=details.get("depends_on", ""),
            failure=failure and decoded(failure, Failure),
            notes=tuple(decoded(note, Failure) for note in details.get("notes", ())),
        )


class Measure(NamedTuple):
    """A figure that earns no points, by which a class can be ranked."""

    name: str
    value: float
    more_is_better: bool


@dataclass(frozen=True)
class Repair:
    """A change to one line, and the points that the program was then seen to earn."""

    place: Place
    advice: str
    score: int


@dataclass(frozen=True)
class Result:
    exercise: str
    checks: tuple[Check, ...]
    timed_out: bool = False  # the watchdog ended a run, so a quieter machine might do better
    measures: tuple[Measure, ...] = ()
    repair: Repair | None = None  # only if it earns over a third of the points more

    @property
    def if_mended(self) -> int | None:
        """The points with one line repaired, if so many hang on it that a teacher must decide."""
        return self.repair.score if self.repair else None

    @property
    def score(self) -> int:
        return sum(check.score for check in self.checks)

    @property
    def max_score(self) -> int:
        return sum(check.max_score for check in self.checks)

    @property
    def undecided(self) -> int:
        """The points that are neither proved nor lost."""
        return sum(check.max_score for check in self.checks if check.status == "undecided")

    @property
    def has_our_fault(self) -> bool:
        return any(check.failure and check.failure.our_fault for check in self.checks)

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if check.status == "failed"]

    @property
    def first_to_mend(self) -> Check | None:
        """The failure of the line that costs most, if that is known, or else the first."""
        begun = [check for check in self.failures if check.failure and not check.is_to_do]
        place = self.repair and self.repair.place
        costly = [each for each in begun if place and each.failure and each.failure.place == place]
        return next(iter(costly or begun), None)

    @property
    def next_to_write(self) -> Check | None:
        """The first check that is not started, once there is nothing to mend."""
        return None if self.first_to_mend else next(iter(self.failures), None)

    @property
    def right_so_far(self) -> str:
        """For work that is on its way. Before any point is earned, a check to do may know more."""
        if self.score == self.max_score:
            return ""
        names = [check.name for check in self.checks if check.score]
        if len(names) > 1:
            return f'Right so far: "{names[0]}", and {len(names) - 1} more.'
        if names:
            return f'Right so far: "{names[0]}".'
        waiting = self.next_to_write
        return waiting.failure.summary if waiting and waiting.failure else ""

    @property
    def repair_note(self) -> Failure | None:
        """The repair's advice, unless a failure already speaks of its line."""
        places = {check.failure.place for check in self.checks if check.failure}
        if not self.repair or self.repair.place in places:
            return None
        return Failure(happened=self.repair.advice, place=self.repair.place)

    @property
    def total_if_mended(self) -> str:
        """Goes above the repair's line. Empty if there is no repair."""
        if not self.repair:
            return ""
        return f"With this one line mended, it gets {self.repair.score} of {self.max_score} points:"

    @property
    def total(self) -> str:
        if self.undecided:
            return f"{self.score} of {self.max_score} points, and {self.undecided} undecided."
        return f"{self.score} of {self.max_score} points."

    def to_json(self, spell: Spelling = as_installed) -> dict[str, Any]:
        return {
            "exercise": self.exercise,
            "score": self.score,
            "max_score": self.max_score,
            "undecided": self.undecided,
            "checks": [check.to_json(spell) for check in self.checks],
        }

    def stored(self) -> dict[str, Any]:
        checks = [check.stored() for check in self.checks]
        repair = self.repair and asdict(self.repair)
        return self.to_json() | {"checks": checks, "measures": self.measures, "repair": repair}

    @classmethod
    def from_stored(cls, fields: Mapping[str, Any]) -> "Result":
        return cls(
            fields["exercise"],
            tuple(map(Check.from_stored, fields["checks"])),
            measures=tuple(Measure(*each) for each in fields.get("measures", ())),
            repair=decoded(fields["repair"], Repair) if fields.get("repair") else None,
        )
