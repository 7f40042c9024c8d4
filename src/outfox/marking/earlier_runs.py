"""Whose work a folder of marks holds, so that another download cannot write over it."""

from collections.abc import Sequence
from typing import NamedTuple

from outfox.errors import InputError
from outfox.exercises.exercise import Exercise
from outfox.marking.exports import feedback
from outfox.marking.journal import Journal
from outfox.marking.notices import name_listing
from outfox.marking.submissions.programs import ClassPrograms
from outfox.marking.submissions.submission import Submission

_TITLE, _STUDENT = "title", "student "  # under which the journal remembers them
_ANOTHER_ASSIGNMENT = (
    'This holds the marks of another assignment, "{title}". Choose another folder with --out. '
    "If only the title has changed, first run this with the download that you marked last."
)
_PART_OF_THE_CLASS = (
    "This holds the marks of students who are not in this download: {names}. To keep their rows, "
    "download all the submissions, or mark these few with another --out. "
    "If they have left the class, delete their pages in {pages} first."
)


class Earlier(NamedTuple):
    """A student, as the last run that had them left them."""

    name: str
    page: str
    work: str  # a digest, which is empty if there was no program


class EarlierRuns:
    def __init__(
        self,
        journal: Journal,
        exercise: Exercise,
        submissions: Sequence[Submission],
        programs: ClassPrograms,
    ) -> None:
        """Refuses another assignment's work, and a download that lacks much of the class."""
        self._journal, self._exercise, self._digest = journal, exercise, programs.digest
        self._now = {_STUDENT + (each.student.id or each.label): each for each in submissions}
        self._before = {
            key: Earlier(*fact)
            for key, fact in journal.remembered.items()
            if key.startswith(_STUDENT)
        }
        self.pages = feedback.page_names([each.label for each in submissions])
        title = journal.remembered.get(_TITLE, exercise.title)
        if self._before and title != exercise.title and not self.is_mostly_the_same_work():
            raise InputError(_ANOTHER_ASSIGNMENT.format(title=title), str(journal.folder))
        self.absent = self._absent()
        # One or two may have left the class. More is a download of only the late work.
        if len(self.absent) > max(1, len(self._before) // 10):
            names = name_listing([each.name for each in self.absent], most=10)
            cause = _PART_OF_THE_CLASS.format(names=names, pages=journal.folder / feedback.FOLDER)
            raise InputError(cause, str(journal.folder))

    def remember(self) -> None:
        students = {
            key: list(Earlier(each.name, self.pages[each.label], self._digest(each.label)))
            for key, each in self._now.items()
        }
        self._journal.remember({_TITLE: self._exercise.title, **students})

    def is_mostly_the_same_work(self) -> bool:
        """Not just some of it: an untouched starter is the same every week."""
        is_same = [
            self._digest(each.label) == self._before[key].work
            for key, each in self._now.items()
            if key in self._before and self._before[key].work
        ]
        return any(is_same) and 2 * sum(is_same) >= len(is_same)

    def _absent(self) -> list[Earlier]:
        """Those who have a page, and whose work is not here under any name."""
        gone = [
            each
            for key, each in self._before.items()
            if key not in self._now and (self._journal.folder / each.page).exists()
        ]
        if not gone:
            return []
        renamed = {
            self._digest(each.label) for key, each in self._now.items() if key not in self._before
        }
        return [each for each in gone if each.work not in renamed - {""}]
