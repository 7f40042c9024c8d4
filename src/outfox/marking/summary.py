"""Picks out what a teacher should know about a class's work and marks."""

from collections.abc import Collection, Iterator, Sequence
from itertools import compress
from statistics import median

from outfox.exercises.exercise import Exercise
from outfox.marking.class_list import Member
from outfox.marking.exports import waiting
from outfox.marking.exports.gradebook.book import Gradebook
from outfox.marking.marks import Mark
from outfox.marking.notices import Kind, Notice
from outfox.marking.submissions.submission import Submission
from outfox.wording import shortened

_MOST_ROWS, _LONGEST_REASON = 20, 200


def of_absent(members: Sequence[Member], replaced: Collection[str]) -> Iterator[Notice]:
    """`replaced` has the keys of those who are in the download, but with earlier work."""
    absent = [each for each in members if each.is_absent]
    yield from Kind.ABSENT.if_any(students=[m.name for m in absent if m.key not in replaced])
    yield from Kind.LATER_WORK.if_any(students=[m.name for m in absent if m.key in replaced])


def of_late_work(
    exercise: Exercise,
    handed_in: Sequence[Submission],
    book: Gradebook | None,
    download_tells: bool,
) -> Iterator[Notice]:
    yield from Kind.LATE.if_any(students=[each.name for each in handed_in if each.late])
    if book:
        in_book = compress(handed_in, book.places([each.student for each in handed_in]))
        drafts = [each.name for each in in_book if book.status(each.student).is_draft]
        yield from Kind.DRAFTS.if_any(students=drafts)
    if not exercise.late_penalty or download_tells or (book and book.tells_of_late_work):
        return
    if not book and any(each.student.site == "moodle" for each in handed_in):
        yield Kind.LATENESS_NEEDS_WORKSHEET()
    else:
        yield Kind.LATENESS_UNKNOWN()


def _of_waiting(marks: Sequence[Mark]) -> Iterator[Notice]:
    rows = [
        Kind.ROW_WAITING(
            student=mark.name,
            proved=mark.proved,
            maximum=mark.result.max_score,
            why=shortened(waiting.to_teacher(mark), _LONGEST_REASON),
        )
        for mark in filter(waiting.needs_a_look, marks)
    ]
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS:] = [Kind.ROW_MORE_WAITING(number=len(rows) - _MOST_ROWS)]
    yield from Kind.WAITING.if_any(rows=rows)
    others = [mark.name for mark in marks if mark.waits and not waiting.needs_a_look(mark)]
    yield from Kind.WAITING_FOR_POINTS.if_any(students=others)


def of_marks(marks: Sequence[Mark]) -> Iterator[Notice]:
    yield from _of_waiting(marks)
    if scores := [mark.score for mark in marks if mark.score is not None]:
        top = max(mark.max_score for mark in marks)
        full_marks = sum(score >= top for score in scores)
        yield Kind.MARKED(
            number=len(scores), median=median(scores), maximum=top, full_marks=full_marks
        )
    ours = [mark for mark in marks if not mark.adjusted]
    groups = {
        Kind.NO_PROGRAM: [m for m in ours if m.has_no_program and not waiting.needs_a_look(m)],
        Kind.MUCH_SKIPPED: [m for m in marks if m.score and waiting.is_much_skipped(m)],
        Kind.PENALISED: [m for m in ours if m.points_off and m.score is not None],
        Kind.ADJUSTED: [m for m in marks if m.adjusted],
        Kind.NEAR_COPIES: [m for m in marks if m.marking.near_copy],
        Kind.SIMILAR: [m for m in marks if m.similar_to],
    }
    for kind, group in groups.items():
        yield from kind.if_any(students=[mark.name for mark in group])
    several = [mark for mark in ours if mark.marking.notes]
    yield from Kind.SEVERAL_PROGRAMS.if_any(
        rows=[Kind.ROW_PROGRAMS(student=m.name, notes=" ".join(m.marking.notes)) for m in several]
    )
