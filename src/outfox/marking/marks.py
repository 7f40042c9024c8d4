"""One student's row in a class's marks."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from outfox.exercises.results import Result
from outfox.exercises.teacher_check import TeacherCheck
from outfox.marking.submissions.submission import Student


class Wait(Enum):
    """Why a mark is left to the teacher."""

    UNDECIDED = "undecided"  # some points could not be judged
    CLOCK = "clock"  # it ran out of time, and a quieter computer might give it more points
    ONE_SLIP = "one_slip"  # mending one line would earn over a third of the points more
    SAME_NAME = "same_name"  # a different program has this student's name too
    TEACHER_POINTS = "teacher_points"  # the teacher's own points are not all given


@dataclass(frozen=True)
class Marking:
    """What became of one submission."""

    result: Result
    protection: str
    file: str | None = None
    near_copy: bool = False
    notes: tuple[str, ...] = ()

    @property
    def has_no_program(self) -> bool:
        return self.result.checks[0].status == "failed"

    def stored(self) -> dict[str, Any]:
        return vars(self) | {"result": self.result.stored()}

    @classmethod
    def from_stored(cls, fields: Mapping[str, Any]) -> "Marking":
        result, notes = Result.from_stored(fields["result"]), tuple(fields.get("notes", ()))
        return cls(result, fields["protection"], fields["file"], fields["near_copy"], notes)


class Adjustment(NamedTuple):
    """What the teacher wrote for one student in adjustments.csv."""

    score: float | None = None
    comment: str = ""
    is_stale: bool = False  # the student has handed in other work since
    was_out_of: int | None = None  # the maximum when the score was given, if that has changed
    extra: float = 0
    points: Mapping[str, float] = {}  # for the teacher's own checks, by id


@dataclass(frozen=True)
class Mark:
    label: str
    student: Student
    late: bool
    marking: Marking
    late_penalty: int = 0  # per cent of the maximum, which only late work loses
    adjustment: Adjustment = Adjustment()  # noqa: RUF009 (a tuple cannot be changed)
    similar_to: tuple[str, ...] = ()  # labels
    teacher_checks: tuple[TeacherCheck, ...] = ()
    shares_name: bool = False  # with a different program

    @property
    def name(self) -> str:
        """As the gradebook spells it, if there is one."""
        return self.student.full_name or self.label

    @property
    def result(self) -> Result:
        return self.marking.result

    @property
    def max_score(self) -> int:
        """The checks' points and the teacher's."""
        return self.result.max_score + sum(check.points for check in self.teacher_checks)

    @property
    def proved(self) -> int:
        return self.result.score

    @property
    def undecided(self) -> int:
        return self.result.undecided

    @property
    def if_mended(self) -> int | None:
        """The points that the checks would give after a repair of one line."""
        return self.result.if_mended

    @property
    def extra(self) -> float:
        return _rounded(self.adjustment.extra)

    @property
    def teacher_points(self) -> dict[TeacherCheck, float | None]:
        """None for those not yet given."""
        return {check: self.adjustment.points.get(check.id) for check in self.teacher_checks}

    @property
    def waits(self) -> tuple[Wait, ...]:
        """Why there is no score yet, if there is none."""
        if self.adjusted:
            return ()
        holds = {
            Wait.UNDECIDED: self.undecided > 0,
            Wait.CLOCK: self.result.timed_out and self.proved < self.result.max_score,
            Wait.ONE_SLIP: self.if_mended is not None,
            Wait.SAME_NAME: self.shares_name,
            # Nobody need give points for the style of a program that is not there.
            Wait.TEACHER_POINTS: bool(self.marking.file) and None in self.teacher_points.values(),
        }
        return tuple(reason for reason in Wait if holds[reason])

    @property
    def score(self) -> float | None:
        """The mark that counts, or None while it waits. Only `extra` takes it past the maximum."""
        if self.adjustment.score is not None:
            return _rounded(self.adjustment.score)
        return None if self.waits else _rounded(self._earned - self.points_off)

    @property
    def points_off(self) -> float:
        """For being late."""
        penalty = self.max_score * self.late_penalty / 100 if self.late else 0
        return _rounded(min(penalty, self._earned))

    @property
    def _earned(self) -> float:
        given = sum(points or 0 for points in self.teacher_points.values())
        return max(0, self.proved + given + self.extra)

    @property
    def adjusted(self) -> bool:
        """Whether the teacher has set the whole mark."""
        return self.adjustment.score is not None

    @property
    def comment(self) -> str:
        return self.adjustment.comment

    @property
    def points_skipped(self) -> int:
        """Lost to checks that could not be judged, and so perhaps deserved."""
        return sum(check.max_score for check in self.result.checks if check.status == "skipped")

    @property
    def explanation(self) -> str:
        """For the student: why the mark is not the checks' total. Empty if it is."""
        if self.adjusted and self.undecided:
            return "Your teacher set this mark."
        if self.adjusted:
            return f"Your teacher set this mark. The checks gave {self.result.total}"
        changes = [
            f"Your teacher gave {points or 0:g} of {check.points} for {check.name}."
            for check, points in self.teacher_points.items()
        ]
        if self.extra > 0:
            changes.append(f"Your teacher added {self.extra:g}.")
        if self.extra < 0:
            changes.append(f"Your teacher took off {-self.extra:g}.")
        if self.points_off:
            changes.append(f"Late work loses {self.points_off:g}.")
        if self.waits or not changes:
            return ""
        return " ".join([f"The checks gave {self.result.total}", *changes])

    @property
    def has_no_program(self) -> bool:
        return self.marking.has_no_program

    @property
    def reason(self) -> str:
        """In one line, why this is not full marks."""
        for check in self.result.checks:
            if check.status == "undecided" and check.failure:
                return _one_line(check.failure.text())
        failures = self.result.failures
        if failures and self.result.score == 0 and (failure := failures[0].failure):
            name = failures[0].name
            message = f"{name}: {failure.gist}" if failure.is_comparison else failure.text()
            return _one_line(message)
        return "Failed: " * bool(failures) + "; ".join(check.name for check in failures)

    def to_json(self) -> dict[str, Any]:
        return {
            "student": self.label,
            **self.result.to_json(),
            "score": self.score,
            "max_score": self.max_score,
            "id": self.student.id,
            "late": self.late,
            "file": self.marking.file,
            "near_copy": self.marking.near_copy,
            "protection": self.marking.protection,
            "notes": list(self.marking.notes),
            "points_skipped": self.points_skipped,
            "adjusted": self.adjusted,
            "similar_to": list(self.similar_to),
            "proved": self.proved,
            "if_mended": self.if_mended,
            "waits": [reason.value for reason in self.waits],
            "extra": self.extra,
            "teacher": {check.id: points for check, points in self.teacher_points.items()},
        }


def _one_line(text: str) -> str:
    return " | ".join(" ".join(line.split()) for line in text.split("\n") if line)


def _rounded(points: float) -> float:
    """A whole mark stays an int, which is what programs that read our files expect."""
    points = round(points, 2)
    return int(points) if points == int(points) else points
