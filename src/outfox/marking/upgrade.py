"""Brings a folder of marks from outfox 0.1 or 0.2 up to date. Its rows are in grades.json.

Those releases kept no programs, so an absent student's row stands as it was marked.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from outfox.errors import InputError
from outfox.exercises import catalogue, judging
from outfox.exercises.exercise import Exercise
from outfox.exercises.failure import Failure
from outfox.marking import changes, class_list, grading, identity
from outfox.marking.class_list import Member
from outfox.marking.exports.folder import GRADES_JSON
from outfox.marking.exports.gradebook import comments, upload
from outfox.marking.journal import Journal, digest_of
from outfox.marking.marks import Mark, Marking
from outfox.marking.submissions.submission import Student

_STUDENT = "student "  # under which 0.2 kept each one's name, page and digest
_PAGES = "pages of 0.2"
_OTHER_POINTS = "This was checked before the assignment's points changed."
_NEVER_MARKED = "An earlier outfox could not mark this. Mark a download that has it."


def facts(journal: Journal, exercise: Exercise, present: Sequence[Member]) -> dict[str, Any]:
    """What this release would have remembered. Empty if the folder is new or up to date."""
    if class_list.CLASS in journal.remembered or not journal.has_written(GRADES_JSON):
        return {}
    rows = _rows(journal)
    members = [_member(journal, exercise, row, present) for row in rows]
    assignment = {"title": journal.remembered.get("title", catalogue.built_in(exercise.id).title)}
    if parts := {c["part"] for row in rows for c in row["checks"] if c.get("part")}:
        assignment["parts"] = sorted(parts)
    found = {
        class_list.CLASS: [class_list.stored(each) for each in members],
        identity.ASSIGNMENT: assignment,
        _PAGES: list(_pages(journal.remembered, rows)),
        changes.MARKS: {
            each.key: {"score": row["score"], "work": each.work, "late": each.late, "version": ""}
            for each, row in zip(members, rows, strict=True)
        },
    }
    if journal.has_written(upload.FILE) and upload.COLUMN not in journal.remembered:
        marks = [Mark(m.label, m.student, False, m.marking) for m in members if m.marking]
        found[upload.FIRST_RELEASE] = {m.label: _offer(m) for m in marks if not m.waits}
    return found


def pages_to_keep(
    journal: Journal, members: Sequence[Member], marks: Sequence[Mark]
) -> dict[str, str]:
    """Whose each is. Only they show an absent student's program, so they stand while true."""
    now = {
        member.student.id or member.label: member.is_absent
        and [mark.label, mark.score, mark.comment]
        for member, mark in zip(members, marks, strict=True)
    }
    pages = [
        (key, page, shown)
        for key, page, shown in journal.remembered.get(_PAGES, [])
        if now.get(key) == shown and (journal.folder / page).exists()
    ]
    if _PAGES in journal.remembered:
        journal.remember({_PAGES: pages})
    return {page: shown[0] if shown else "" for _, page, shown in pages}


def under_todays_points(exercise: Exercise, marking: Marking) -> Marking:
    """The points of an absent student's row may have changed since, and its program is not kept."""
    if marking.result.max_score == exercise.points():
        return marking
    return replace(marking, result=judging.undecided(exercise, Failure(cause=_OTHER_POINTS)))


def _pages(remembered: Mapping[str, Any], rows: Sequence[Mapping[str, Any]]) -> Iterator[object]:
    """With what each shows. 0.2 also left pages that have no row."""
    by_key = {row["id"] or row["student"]: row for row in rows}
    for name, fact in remembered.items():
        if (key := name.removeprefix(_STUDENT)) != name:
            row, (_, comment) = by_key.get(key), remembered[f"adjustment of {key}"]["wording"]
            yield key, fact[1], row and [row["student"], row["score"], comment]


def _offer(mark: Mark) -> dict[str, Any]:
    """0.1 did not note what it put in a gradebook."""
    comment = comments.gist(comments.written(mark))
    return {"share": mark.proved / mark.max_score, "maximum": mark.max_score, "comment": comment}


def _rows(journal: Journal) -> list[dict[str, Any]]:
    path = journal.folder / GRADES_JSON
    try:
        return list(json.loads(path.read_bytes())["students"])
    except FileNotFoundError:
        return []
    except OSError as error:
        raise InputError(f"This file cannot be read: {error.strerror}.", str(path)) from None


def _member(
    journal: Journal, exercise: Exercise, row: Mapping[str, Any], present: Sequence[Member]
) -> Member:
    label, id = row["student"], row["id"]
    site = next((each.student.site for each in present if id and each.student.id), None)
    student = Student(label.removesuffix(f" ({id})"), site, id)
    marking = Marking.from_stored({**row, "result": row})
    if marking.file and not marking.protection:  # outfox went wrong, and its checks all say 0
        marking = replace(marking, result=judging.undecided(exercise, Failure(cause=_NEVER_MARKED)))
    if known := journal.remembered.get(_STUDENT + (id or label)):
        work = known[2]
    else:
        alike = (replace(m, label=label) for m in present if label in (m.label, *m.other_labels))
        same = (each.work for each in alike if _was_marked(journal, exercise, each))
        work = next(same, "another" if marking.file else "")
    return Member(label, student, row["late"], (), work=work, marking=marking)


def _was_marked(journal: Journal, exercise: Exercise, member: Member) -> bool:
    """Whether 0.1 marked this very program. It kept only this key."""
    work = grading.program_in(exercise, member.files)
    if isinstance(work, Marking):
        return False
    key = ["0.1.0", member.label, work.name, work.text, sorted(work.helpers.items())]
    return journal.finished(digest_of(key)) is not None
