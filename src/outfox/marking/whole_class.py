"""Marks a class, from a download to an outcome. The terminal and the page only show it.

Nothing here needs a terminal, threads or child processes: the caller hands in a `Runner`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from outfox.errors import InputError
from outfox.exercises import judging
from outfox.exercises.exercise import Exercise
from outfox.marking import changes, class_list, identity, journal, summary, upgrade
from outfox.marking.adjustments.applying import Adjustments
from outfox.marking.class_list import ClassList, Member
from outfox.marking.exports import folder
from outfox.marking.exports.gradebook import upload
from outfox.marking.exports.gradebook.book import Gradebook
from outfox.marking.grading import OnProgress, mark_each
from outfox.marking.journal import Journal
from outfox.marking.marks import Adjustment, Mark, Marking
from outfox.marking.notices import Kind, Notice
from outfox.marking.refusals import Refusal
from outfox.marking.runner import Runner
from outfox.marking.similarity.pairs import Comparer, Pair
from outfox.marking.submissions import by_student

_CLASS_FOLDERS = "class folders"  # under which the journal remembers those of its downloads
_MARKS_KEPT = "The earlier marks are kept. To mark this download anyway, choose another --out."
_MARKS_KEPT_IN_PAGE = "The earlier marks are kept. To mark this work anyway, start a new class."


@dataclass(frozen=True)
class Request:
    """What the teacher asks for."""

    exercise: Exercise
    download: Path | None  # a folder or a zip; with none, the class is the one that `out` has
    out: Path  # the folder of marks
    layout: str | None = None
    gradebook: Path | None = None
    column: str | None = None
    replace_marks: bool = False
    drop_absent: bool = False  # the download is the whole class

    @property
    def own_paths(self) -> list[Path]:
        """The teacher's, and so nobody's work, even if they lie inside the download."""
        return [self.out, self.gradebook] if self.gradebook else [self.out]


@dataclass(frozen=True)
class Outcome:
    marks: list[Mark]
    notices: list[Notice]  # in the order in which to read them
    files: list[Path]  # those that this run wrote for the teacher

    @property
    def has_our_fault(self) -> bool:
        return any(mark.result.has_our_fault for mark in self.marks)


def mark_class(
    request: Request,
    runner: Runner,
    on_progress: OnProgress = lambda done, total: None,
    on_notice: Callable[[Notice], None] = lambda notice: None,
) -> Outcome:
    """Write the folder of marks. Raises `InputError` for what the teacher must put right first.

    `on_notice` hears each of the outcome's notices as soon as it is known, since the first ones
    may make a teacher stop a long run.
    """
    exercise, out = request.exercise, request.out
    notices: list[Notice] = []

    def tell(news: Iterable[Notice]) -> None:
        for notice in news:
            notices.append(notice)
            on_notice(notice)

    if request.download:
        if out.resolve() == request.download.resolve():
            cause = "The marks need a folder of their own. Choose another --out."
            raise InputError(cause, str(out))
        by_student.refuse_one_file(request.download)
    facts = journal.remembered_in(out)
    book = None
    if request.gradebook:
        book = upload.read(request.gradebook, exercise, request.column, out, facts)
    outputs = [*folder.OUTPUTS, upload.FILE] if book else folder.OUTPUTS
    class_folders = facts.get(_CLASS_FOLDERS, [])
    with (
        _download(request, book, class_folders) as download,
        journal.opened(out, exercise.id, outputs) as kept,
    ):
        everyone, replaced = _class_in(request, download, kept, book)
        members = everyone.members
        present = [each for each in members if not each.is_absent]
        if request.download:
            tell([Kind.READ(number=len(download.submissions), layouts=download.layouts)])
            tell(download.notices)
            tell(summary.of_absent(members, replaced))
            tell(summary.of_late_work(exercise, present, book, download.tells_of_late_work))
        adjustments = Adjustments(kept, exercise, members)

        tell([Kind.PROTECTION(protection=runner.protection)])
        labels = [each.label for each in members]
        markings, resumed = mark_each(exercise, labels, everyone.program, kept, runner, on_progress)
        tell([Kind.RESUMED(number=resumed)] if resumed else [])
        unrun = [each.label for each in present if markings[each.label].has_no_program]
        mix_up = _other_exercise(exercise, everyone.texts(unrun), len(present))
        tell([mix_up] if mix_up else [])
        pairs = Comparer(exercise).pairs(everyone.texts(labels))
        marks = [_mark(exercise, m, markings[m.label], adjustments.of(m)) for m in members]
        marks = _with_similar(marks, pairs)

        # Not until now, so that a run that is refused or stopped leaves the folder as it was.
        withdrawn = upload.withdraw(kept)
        if mix_up and not kept.remembered.get(class_list.CLASS):
            kept.remember({class_list.CLASS: []})  # these zeros must not outlast the mistake
        else:
            folders = sorted({*class_folders, *download.class_folders})
            everyone.remember({identity.ASSIGNMENT: identity.of(exercise), _CLASS_FOLDERS: folders})
        writer = folder.Writer(kept, exercise, marks, everyone.work_of)
        written = writer.write_marks(pairs)
        adjustments.remember()
        tell(summary.of_marks(marks))
        tell(changes.since_last_run(kept, exercise, members, marks))
        tell([*adjustments.notices(marks), *written])
        tell(writer.write_feedback(upgrade.pages_to_keep(kept, members, marks)))
        if book and not mix_up:
            tell(upload.write(kept, book, marks, request.replace_marks))
        else:
            tell([Kind.NO_UPLOAD()] if book else withdrawn)
    return Outcome(marks, notices, kept.written)


def _download(
    request: Request, book: Gradebook | None, class_folders: Sequence[str]
) -> AbstractContextManager[by_student.Download]:
    if not request.download:
        return nullcontext(by_student.Download([], [], [], set(), set()))
    roster = book.roster if book else {}
    return by_student.opened(
        request.download, request.exercise, request.own_paths, request.layout, roster, class_folders
    )


def _class_in(
    request: Request, download: by_student.Download, kept: Journal, book: Gradebook | None
) -> tuple[ClassList, set[str]]:
    """With the folder's absent students, and the keys of those who have later work in it.

    Refuses a download that does not belong in the folder.
    """
    exercise = request.exercise
    present = [class_list.handed_in(exercise, each) for each in download.submissions]
    upgraded = upgrade.facts(kept, exercise, present)
    facts = kept.remembered | upgraded
    earlier = class_list.remembered(facts)
    present = class_list.as_before(earlier, present)
    latest = class_list.latest(
        earlier, present, str(request.download and request.download.resolve())
    )
    is_new_work = identity.is_new_work(exercise, earlier, latest)
    identity.refuse_another(request.out, facts.get(identity.ASSIGNMENT, {}), exercise, is_new_work)
    if is_new_work:
        texts = ClassList(exercise, kept, present).texts(each.label for each in present)
        if mix_up := _other_exercise(exercise, texts, len(present)):
            in_page = f"{mix_up} {_MARKS_KEPT_IN_PAGE}"
            raise Refusal(f"{mix_up} {_MARKS_KEPT}", str(request.download), in_page=in_page)
    is_whole_class = request.drop_absent and request.download
    absent = [] if is_whole_class else class_list.absent(earlier, present, download.names)
    members = [*absent, *latest]
    if book:
        students = [each.student for each in present or earlier]
        book.refuse_another_class(students, [each.student for each in earlier])
        members = book.informed(members)
    kept.remember(upgraded)
    return ClassList(exercise, kept, members), {each.key for each in latest if each.is_absent}


def _other_exercise(
    exercise: Exercise, programs: Iterable[tuple[str, str]], total: int
) -> Notice | None:
    """Says so, if most of the download's programs are for another exercise."""
    others = (judging.other_exercise(exercise, text) for _, text in programs)
    for other, number in Counter(each.id for each in others if each).items():
        if number > max(1, total / 2):
            return Kind.OTHER_EXERCISE(
                number=number, total=total, other=other, exercise=exercise.id
            )
    return None


def _mark(exercise: Exercise, member: Member, marking: Marking, adjustment: Adjustment) -> Mark:
    if adjustment.score is not None:  # which is out of today's maximum
        marking = upgrade.under_todays_points(exercise, marking)
    return Mark(
        member.label,
        member.student,
        member.late,
        marking,
        exercise.late_penalty,
        adjustment,
        teacher_checks=exercise.teacher_checks,
        shares_name=member.shares_name,
    )


def _with_similar(marks: Sequence[Mark], pairs: Sequence[Pair]) -> list[Mark]:
    similar: dict[str, list[str]] = {mark.label: [] for mark in marks}
    for pair in pairs:
        similar[pair.first].append(pair.second)
        similar[pair.second].append(pair.first)
    return [replace(mark, similar_to=tuple(similar[mark.label])) for mark in marks]
