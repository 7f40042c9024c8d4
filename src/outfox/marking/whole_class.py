"""Marks a class, from a download to an outcome. The terminal and the page only show it.

Nothing here needs a terminal, threads or child processes: the caller hands in a `Runner`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from outfox.errors import InputError
from outfox.exercises import judging
from outfox.exercises.exercise import Exercise
from outfox.marking import summary
from outfox.marking.adjustments.applying import Adjustments
from outfox.marking.earlier_runs import EarlierRuns
from outfox.marking.exports import folder
from outfox.marking.exports.gradebook import upload
from outfox.marking.grading import OnProgress, mark_each
from outfox.marking.journal import Journal
from outfox.marking.marks import Mark
from outfox.marking.notices import Kind, Notice
from outfox.marking.runner import Runner
from outfox.marking.similarity.pairs import Comparer, Pair
from outfox.marking.submissions import by_student
from outfox.marking.submissions.programs import ClassPrograms
from outfox.marking.submissions.submission import Submission

_MARKS_KEPT = "The earlier marks are kept. To mark this download anyway, choose another --out."


@dataclass(frozen=True)
class Request:
    """What the teacher asks for."""

    exercise: Exercise
    download: Path  # a folder or a zip
    out: Path  # the folder of marks
    layout: str | None = None
    gradebook: Path | None = None
    column: str | None = None
    replace_marks: bool = False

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

    if out.resolve() == request.download.resolve():
        raise InputError("The marks need a folder of their own. Choose another --out.", str(out))
    book = None
    if request.gradebook:
        book = upload.read(request.gradebook, exercise, request.column, out)
    roster = book.roster if book else {}
    with by_student.opened(
        request.download, exercise, request.own_paths, request.layout, roster
    ) as download:
        handed_in = book.informed(download.submissions) if book else download.submissions
        programs = ClassPrograms(exercise, handed_in)
        outputs = [*folder.OUTPUTS, upload.FILE] if book else folder.OUTPUTS
        journal = Journal(out, exercise.id, download.names, outputs)
        earlier = EarlierRuns(journal, exercise, handed_in, programs)
        if journal.has_written(folder.GRADES):
            mix_up = _other_exercise(exercise, programs, handed_in)
            if mix_up and not earlier.is_mostly_the_same_work():
                raise InputError(f"{mix_up} {_MARKS_KEPT}", str(request.download))
        tell([Kind.READ(number=len(handed_in), layouts=download.layouts), *download.notices])
        tell(summary.of_late_work(exercise, handed_in, book, download.tells_of_late_work))
        adjustments = Adjustments(journal, handed_in, exercise.points())
        history = upload.history(journal)

        tell([Kind.PROTECTION(protection=runner.protection)])
        tell([Kind.WEAKER_PROTECTION(warning=runner.warning)] if runner.warning else [])
        marks, resumed = mark_each(exercise, handed_in, journal, runner, on_progress)
        tell([Kind.RESUMED(number=resumed)] if resumed else [])
        mix_up = _other_exercise(exercise, programs, [m for m in marks if m.has_no_program])
        tell([mix_up] if mix_up else [])

        pairs = Comparer(exercise).pairs(programs.texts())
        marks = _with_similar(adjustments.applied(marks, programs.digests), pairs)
        earlier.remember()
        written = folder.write_marks(journal, exercise, marks, programs.of, pairs)
        tell(summary.of_marks(marks))
        tell(Kind.ABSENT.if_any(students=[each.name for each in earlier.absent]))
        tell(summary.of_adjustments(marks, adjustments))
        tell(written)
        tell(folder.write_feedback(journal, exercise, marks, programs.of, earlier))

    if book and mix_up:
        journal.remove(upload.FILE)
        tell([Kind.NO_UPLOAD()])
    elif book:
        tell(upload.write(journal, book, marks, history, request.replace_marks))
    else:
        tell(upload.withdraw(journal))
    return Outcome(marks, notices, journal.written)


def _other_exercise(
    exercise: Exercise, programs: ClassPrograms, suspects: Sequence[Submission | Mark]
) -> Notice | None:
    """Says so, if most of the class's programs are for another exercise."""
    works = (programs.of(each.label) for each in suspects)
    others = (judging.other_exercise(exercise, work.text) for work in works if work)
    for other, number in Counter(each.id for each in others if each).items():
        if number > max(1, len(programs) / 2):
            return Kind.OTHER_EXERCISE(
                number=number, total=len(programs), other=other, exercise=exercise.id
            )
    return None


def _with_similar(marks: Sequence[Mark], pairs: Sequence[Pair]) -> list[Mark]:
    similar: dict[str, list[str]] = {mark.label: [] for mark in marks}
    for pair in pairs:
        similar[pair.first].append(pair.second)
        similar[pair.second].append(pair.first)
    return [replace(mark, similar_to=tuple(similar[mark.label])) for mark in marks]
