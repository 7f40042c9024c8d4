"""What filling needs to know about a course site's gradebook, and what the sites share."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from outfox.csvfile import Row
from outfox.errors import InputError
from outfox.marking.exports.sheets import Sheet
from outfox.marking.refusals import Choice, Refusal
from outfox.marking.submissions.submission import Site, Student
from outfox.wording import listing


class Status(NamedTuple):
    is_late: bool = False
    is_draft: bool = False
    is_locked: bool = False


class SiteFormat(Protocol):
    """What has a body here holds for a site that says no more than names, ids and marks."""

    site: Site
    column: int  # the one that gets the marks
    column_id: str  # the same in every export
    comment_column: int | None = None
    status_column: int | None = None

    def id_in(self, row: Row) -> str:
        """The site's number for the student. Empty if the row is not a student's."""

    def name_in(self, row: Row) -> str:
        """Empty under blind marking."""

    def maximum_cells(self) -> list[str]:
        """The cells that may say what the assignment is marked out of."""

    def group_of(self, student: Student) -> list[int]:
        """The rows of the members, if this "student" is a group."""
        return []

    def is_theirs(self, student: Student, row: Row) -> bool:
        """Of a row that has the id under which the student handed in."""
        return True

    def status(self, row: Row) -> Status:
        return Status()

    def marked_at(self, row: Row) -> str:
        """When the row's mark last changed. Empty if the site does not say."""
        return ""

    def to_upload(self, marked: list[Row]) -> list[Row]:
        """The whole file for these rows, with no cell that could change anything else."""


def ask_for_column(sheet: Sheet, choices: Sequence[int]) -> InputError:
    if not choices:
        cause = "This has no assignment's column. Publish the assignment, then export again."
        return InputError(cause, sheet.file)
    names = listing((f'"{sheet.rows[0][place]}"' for place in choices), "or")
    return Refusal(
        f"Say with --column which column gets the marks: {names}.",
        sheet.file,
        in_page="Which column gets the marks?",
        choice=Choice("column", {sheet.rows[0][place]: sheet.rows[0][place] for place in choices}),
    )
