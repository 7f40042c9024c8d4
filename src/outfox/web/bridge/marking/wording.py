"""Marking's notices and refusals for the page, which has no options to type and no paths."""

from collections.abc import Iterable
from pathlib import Path

from outfox.errors import InputError
from outfox.marking.adjustments import table
from outfox.marking.notices import Kind, Notice
from outfox.marking.refusals import Refusal
from outfox.web.bridge import Json
from outfox.web.bridge.marking.kept_request import MARKS

_KINDS = list(Kind)
# An adjustment leaves these true. Those that count or name marks are worked out again, or dropped.
OF_THE_DOWNLOAD = {*_KINDS[: _KINDS.index(Kind.WAITING)], Kind.ABSENT, Kind.LATER_WORK}
OF_THE_FILES = set(_KINDS[_KINDS.index(Kind.REPORT) :]) - {
    Kind.FEEDBACK_TOO_SOON,
    Kind.UPLOAD,
    Kind.UPLOAD_OUT_OF,
    Kind.NOTHING_TO_UPLOAD,
    Kind.WAITING_LEFT_OUT,
}

LEFT_OUT = {Kind.RESUMED, Kind.REPORT, Kind.HOW_TO_ADJUST, Kind.PAGES}
_WORDING = {
    Kind.LATENESS_NEEDS_WORKSHEET: (
        "No late penalty is taken, because only Moodle's worksheet says which work is late. "
        "Add it as the gradebook."
    ),
    Kind.LATENESS_UNKNOWN: (
        "No late penalty is taken, because nothing here says which work is late. "
        "Open each late student, and take the points off."
    ),
    Kind.WAITING: "Left for you to give a score:{rows:lines}",
    Kind.ROW_MORE_WAITING: "The grid has {number:,} more.",
    Kind.WAITING_FOR_POINTS: "Waiting only for your own points: {students:few}.",
    Kind.ABSENT: "Not in this download, so they keep their rows: {students:few}.",
    Kind.NEW_WORK_SINCE_ADJUSTMENT: (
        "{student} has handed in new work, which gets {total} "
        "What you wrote was for the earlier work, and still stands."
    ),
    Kind.NEW_MAXIMUM: (
        "You gave {student} {score} of {old_maximum}, but the maximum is now {maximum}. "
        "For the same share, give {scaled:g}. "
        "To confirm {score} of {maximum}, add or change the comment."
    ),
    Kind.FEEDBACK_ZIP_NEEDS_WORKSHEET: (
        "For a feedback.zip that returns every student's page, add Moodle's worksheet as the "
        "gradebook. It is only for work that students did alone, not in groups."
    ),
    Kind.UPLOAD_REMOVED: (
        "{path} had an earlier run's marks, so it is left out. Add the gradebook to make it again."
    ),
    Kind.UPLOAD_OUT_OF_DATE: (
        "{path} is from an earlier run, and may be out of date. To make a new one, take it out of "
        "the folder of marks, and open that with the gradebook."
    ),
    Kind.HOW_TO_REPLACE: "To replace one of the marks given in {site}, give that student a score.",
    Kind.OLD_EXPORT: (
        "If any mark has changed in {site} since you exported this gradebook, export it afresh "
        "and add it here, or uploading would undo that change."
    ),
}
# The field of the page's request that would settle the matter.
_OFFERS = {
    Kind.ABSENT: "dropAbsent",
    Kind.HOW_TO_REPLACE: "replaceMarks",
    Kind.LATENESS_NEEDS_WORKSHEET: "gradebook",
    Kind.FEEDBACK_ZIP_NEEDS_WORKSHEET: "gradebook",
    Kind.UPLOAD_REMOVED: "gradebook",
    Kind.OLD_EXPORT: "gradebook",
}


def notices(news: Iterable[Notice]) -> list[Json]:
    laid_out = (_notice(each) for each in news if each.kind not in LEFT_OUT)
    return [each for each in laid_out if each]


def _notice(notice: Notice) -> Json | None:
    rows = []
    if notice.kind.value.endswith("{rows:lines}"):
        # A teacher who has just typed a score need not be told of it.
        rows = [row for row in notice.fields["rows"] if row.fields.get("causes") != [table.NAME]]
        if not rows:
            return None
        notice = notice.kind(**{**notice.fields, "rows": []})
    return {
        "kind": notice.kind.name,
        "text": _text(notice),
        "rows": list(map(_text, rows)),
        "offers": _OFFERS.get(notice.kind),
    }


def _text(notice: Notice) -> str:
    fields = {name: it.name if isinstance(it, Path) else it for name, it in notice.fields.items()}
    return notice.kind(**fields).worded(sentence(notice.kind))


def sentence(kind: Kind) -> str:
    return _WORDING.get(kind, kind.value)


def refusal(error: InputError) -> Json:
    """A file is named as the teacher knows it. The folders here mean nothing to them."""
    path = Path(error.file or "")
    name = None if path.is_dir() or path.name == MARKS else path.name
    cause, choice = error.cause, None
    if isinstance(error, Refusal):
        cause, choice = error.in_page, error.choice
    return {
        "message": str(InputError(cause, name, error.line, error.column)),
        "choice": choice
        and {
            "name": choice.name,
            "options": [{"value": value, "label": it} for value, it in choice.options.items()],
        },
    }
