"""Which marks have changed since the last run, and why."""

from collections.abc import Sequence
from typing import Any

from outfox import __version__
from outfox.exercises.exercise import Exercise
from outfox.marking.class_list import Member
from outfox.marking.journal import Journal, digest_of
from outfox.marking.marks import Mark
from outfox.marking.notices import Kind, Notice

MARKS = "marks"  # under which the journal remembers each, with all that it came from

_CAUSES = {
    "work": "the work",
    "data": "the work",
    "documents": "the work",
    "late": "its lateness",
    "assignment": "the assignment",
    "adjustment": "adjustments.csv",
    "version": "outfox",
}


def since_last_run(
    journal: Journal, exercise: Exercise, members: Sequence[Member], marks: Sequence[Mark]
) -> list[Notice]:
    """Also remembers these marks for the next run."""
    before, now, rows = journal.remembered.get(MARKS, {}), {}, []
    assignment = digest_of(dict(exercise.marking_files))
    for member, mark in zip(members, marks, strict=True):
        new = now[member.key] = _origin(member, mark) | {"assignment": assignment}
        old = new | before.get(member.key, {})
        if old["score"] != new["score"]:
            causes = dict.fromkeys(text for name, text in _CAUSES.items() if old[name] != new[name])
            row = {"student": mark.name, "old": old["score"], "new": new["score"]}
            rows.append(
                Kind.ROW_CHANGED(**row, causes=list(causes)) if causes else Kind.ROW_RERUN(**row)
            )
    journal.remember({MARKS: now})
    return Kind.CHANGED.if_any(rows=rows)


def _origin(member: Member, mark: Mark) -> dict[str, Any]:
    adjustment = mark.adjustment
    return {
        "score": mark.score,
        "work": member.work,
        "data": member.program and digest_of(dict(member.program.data)),
        "documents": member.documents,
        "late": mark.late,
        "adjustment": [adjustment.score, adjustment.extra, dict(adjustment.points)],
        "version": __version__,
    }
