"""One student's row in a class's marks."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from outfox.exercises.results import Result
from outfox.marking.submissions.submission import Student


@dataclass(frozen=True)
class Marking:
    """What became of one submission."""

    result: Result
    protection: str
    file: str | None = None
    near_copy: bool = False
    notes: tuple[str, ...] = ()


class Adjustment(NamedTuple):
    """What the teacher wrote for one student in adjustments.csv."""

    score: float | None = None
    comment: str = ""
    is_stale: bool = False  # the student has handed in other work since
    was_out_of: int | None = None  # the maximum when the score was given, if that has changed


@dataclass(frozen=True)
class Mark:
    label: str
    student: Student
    late: bool
    marking: Marking
    late_penalty: int = 0  # per cent of the maximum, which only late work loses
    adjustment: Adjustment = Adjustment()  # noqa: RUF009 (a tuple cannot be changed)
    similar_to: tuple[str, ...] = ()  # labels

    @property
    def name(self) -> str:
        """As the gradebook spells it, if there is one."""
        return self.student.full_name or self.label

    @property
    def result(self) -> Result:
        return self.marking.result

    @property
    def score(self) -> float | None:
        """The mark that counts, or None while points are undecided. The teacher's own is final."""
        if self.adjustment.score is not None:
            return _rounded(self.adjustment.score)
        return None if self.result.undecided else _rounded(self.result.score - self.points_off)

    @property
    def points_off(self) -> float:
        """For being late."""
        penalty = self.result.max_score * self.late_penalty / 100 if self.late else 0
        return _rounded(min(penalty, self.result.score))

    @property
    def adjusted(self) -> bool:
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
        if self.adjusted and self.result.undecided:
            return "Your teacher set this mark."
        if self.adjusted:
            return f"Your teacher set this mark. The checks gave {self.result.total}"
        if self.points_off and not self.result.undecided:
            return f"The checks gave {self.result.total} Late work loses {self.points_off:g}."
        return ""

    @property
    def has_no_program(self) -> bool:
        return self.result.checks[0].status == "failed"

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
            "id": self.student.id,
            "late": self.late,
            "file": self.marking.file,
            "near_copy": self.marking.near_copy,
            "protection": self.marking.protection,
            "notes": list(self.marking.notes),
            "points_skipped": self.points_skipped,
            "adjusted": self.adjusted,
            "similar_to": list(self.similar_to),
        }


def _one_line(text: str) -> str:
    return " | ".join(" ".join(line.split()) for line in text.split("\n") if line)


def _rounded(points: float) -> float:
    """A whole mark stays an int, which is what programs that read our files expect."""
    points = round(points, 2)
    return int(points) if points == int(points) else points
