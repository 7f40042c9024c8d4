"""What marking tells the teacher. A notice is data, which the terminal and the page each lay out.

Every kind is worded here, with named fields. After a colon, a field says how it is shown.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, unique
from string import Formatter
from typing import Any, NamedTuple

from outfox.wording import count, listing, shortened


@unique
class Kind(Enum):
    # The download
    READ = "Read {number:students}, as {layouts:and}."
    ONE_OF_SEVERAL_ASSIGNMENTS = 'Of its {number} assignments, "{title}" is marked.'
    ONLY_OTHER_ASSIGNMENTS = "Did not hand this assignment in: {students:and}."
    EARLIER_ATTEMPT = "The last attempt of {student} has no program, so an earlier one is marked."
    NOBODYS_FILES = "Left out, as no student's work: {paths:files}."
    NAMED_BY_THEMSELVES = "Known by the name that they put on their work: {students:few}."
    NAMELESS_FILES = (
        "Nothing says whose these are, so each has a row of its own: {paths:files}. "
        'A line such as "# Name: Mira Quill" at the top of a program names it.'
    )
    OTHER_EXERCISE = (
        "Is this the right download? {number:,} of its {total:,} programs look like the {other} "
        "exercise, and the one being marked is {exercise}."
    )
    LATE = "Late: {students:all}."
    DRAFTS = "Still a draft, and marked all the same: {students:all}."
    LATENESS_NEEDS_WORKSHEET = (
        "No late penalty is taken, because only Moodle's worksheet says which work is late. "
        "Give it with --gradebook."
    )
    LATENESS_UNKNOWN = (
        "No late penalty is taken, because nothing here says which work is late. "
        "Put those students' scores in adjustments.csv."
    )

    # Running the programs
    PROTECTION = "Protection: {protection}."
    RESUMED = "Kept {number:marks} from the last run."

    # The marks
    WAITING = "Left for you to mark, with a score in adjustments.csv:{rows:lines}"
    ROW_WAITING = "{student}: {proved} of {maximum} proved. {why}"
    ROW_MORE_WAITING = "The report has {number:,} more."
    WAITING_FOR_POINTS = "Waiting only for your own points in adjustments.csv: {students:few}."
    MARKED = (
        "Marked {number:students}. The median is {median:g} of {maximum}, "
        "and {full_marks:,} got full marks."
    )
    NO_PROGRAM = "No program that runs: {students:few}."
    MUCH_SKIPPED = "Worth a look, as over a third of the points were skipped: {students:few}."
    PENALISED = "Lost points for being late: {students:few}."
    ADJUSTED = "Given your own score: {students:few}."
    NEAR_COPIES = "A near-copy of the model answer: {students:few}."
    SIMILAR = "Much like another student's program: {students:few}."
    SEVERAL_PROGRAMS = "Worth a look, as they handed in several programs:{rows:lines}"
    ABSENT = (
        "Not in this download, so they keep their rows: {students:few}. "
        "If those rows should go, add --drop-absent."
    )
    LATER_WORK = (
        "Marked on the work that a later download had: {students:all}. "
        "To go back to the work in this one, give it a new name and mark it again."
    )
    CHANGED = "Changed since the last run:{rows:lines}"

    # adjustments.csv
    WORKBOOK_NOT_READ = "{path} is not read. If it has your changes, save it as adjustments.csv."
    COLUMNS_NOT_READ = "These columns of adjustments.csv count for nothing: {columns:and}."
    NEW_WORK_SINCE_ADJUSTMENT = (
        "{student} has handed in new work, which gets {total} "
        "What you wrote in adjustments.csv was for the earlier work, and still stands."
    )
    NEW_MAXIMUM = (
        "You gave {student} {score} of {old_maximum}, but the maximum is now {maximum}. "
        "For the same share, write {scaled:g} in adjustments.csv. "
        "To confirm {score} of {maximum}, add or change the comment."
    )
    PROGRAM_RENAMED = (
        "The row for {student} in adjustments.csv is not used, as you wrote it for another "
        "program. That program is called {students:or} in this download, so move what you wrote "
        "to its row."
    )
    PROGRAM_REPLACED = (
        "The row for {student} in adjustments.csv is not used, as you wrote it for another "
        "program. If this one is the same student's, change the score or the comment."
    )
    UNUSED_ADJUSTMENTS = "In adjustments.csv, but no longer in the class: {students:all}."

    # The folder of marks
    REPORT = "Open {report} in a browser. The marks are in {path}."
    HOW_TO_ADJUST = (
        "To change a mark or add a comment, write in {path}, and run the same command again."
    )
    PAGES = "Each student's own page is in {path}."
    EDITED_PAGES = "Edited, so kept as they are, and perhaps out of date: {paths:few}."
    FEEDBACK_ZIP = 'Give {path} to Moodle\'s "Upload multiple feedback files in a zip".'
    CANVAS_FEEDBACK_ZIP = 'Give {path} to Canvas\'s "Re-upload Submissions".'
    FEEDBACK_TOO_SOON = "Finish marking first: that zip has no mark yet for {number:students}."
    NOT_IN_FEEDBACK_ZIP = "Not in that zip, so hand their pages back yourself: {students:few}."
    FEEDBACK_ZIP_NEEDS_WORKSHEET = (
        "For a feedback.zip that returns them all, give Moodle's worksheet as the --gradebook. "
        "It is only for work that students did alone, not in groups."
    )

    # The file to upload
    UPLOAD = 'Upload {path} to {site}. It has {number:marks} in "{column}".'
    UPLOAD_OUT_OF = (
        'Upload {path} to {site}. It has {number:marks} in "{column}", out of {maximum:g}.'
    )
    NO_UPLOAD = "There is no file to upload, as most of this work is for another exercise."
    UPLOAD_REMOVED = (
        "{path} had an earlier run's marks, so it has been removed. "
        "Add --gradebook to make it again."
    )
    UPLOAD_OUT_OF_DATE = (
        "{path} is from an earlier run, and may be out of date. "
        "Move it, and add --gradebook to make a new one."
    )
    NOTHING_TO_UPLOAD = "There is nothing new to upload to {site}."
    # Each of these has the fields `site` and `rows`.
    LEFT_BLANK = "Handed in nothing, and left blank: {rows:few}."
    WAITING_LEFT_OUT = "Left out, as they wait for you: {rows:few}."
    NOT_IN_GRADEBOOK = "Not found in it, or not clearly, so enter these by hand: {rows:all}."
    EXCUSED_OR_LOCKED = "Left as they were: {rows:all}."
    UNDER_OLD_MAXIMUM = "Left out, as your score was given under another maximum: {rows:all}."
    CAPPED = "Given full marks, as {site} takes nothing above the maximum: {rows:all}."
    MOODLE_MAY_SKIP = "{site} may skip a mark of 0, so see that it has entered these: {rows:all}."
    CHARGED_TWICE = (
        "If the course has a late policy in {site}, these will lose points twice, as the "
        "assignment's late_penalty is taken off too. Use only one of the two: {rows:all}."
    )
    REPLACED = "Earlier marks that uploading will replace: {rows:all}."
    COMMENT_KEPT = (
        "The mark changes, and the comment that is there stays, so see that it still fits: "
        "{rows:all}."
    )
    CHANGED_ON_SITE = "Marked or changed in {site}, so left as they are: {rows:all}."
    LOWER_ON_CANVAS = (
        "Late work that {site} shows below the mark that outfox entered. Either its late policy "
        "took points off, or a person did, so these are left as they are: {rows:all}."
    )
    HOW_TO_REPLACE = (
        "To replace one of the marks given in {site}, put the score in adjustments.csv. "
        "To replace them all, add --replace-marks."
    )
    OLD_EXPORT = (
        "An earlier run had this same export. If any mark has changed in {site} since, "
        "export it afresh and run this again, or uploading would undo that change."
    )

    # One student each, in the `rows` of another notice
    ROW_PROGRAMS = "{student}: {notes}"
    ROW_CHANGED = "{student}: from {old:score} to {new:score}, as {causes:and} changed."
    ROW_RERUN = "{student}: from {old:score} to {new:score}, on being checked again."
    ROW_LOCKED = "{student} (locked)"
    ROW_EXCUSED = "{student} ({old})"
    ROW_CONFLICT = "{student} ({old}, not {new})"
    ROW_CONFLICT_IN_OTHER_EXPORT = "{student} ({old} in another export, not {new})"
    ROW_REPLACED = "{student} ({old} becomes {new})"

    def __call__(self, **fields: object) -> "Notice":
        return Notice(self, fields)

    def if_any(self, **fields: object) -> list["Notice"]:
        """No notice at all if it would list nothing."""
        return [] if [] in fields.values() else [Notice(self, fields)]


class Notice(NamedTuple):
    kind: Kind
    fields: Mapping[str, Any]

    def __str__(self) -> str:
        return self.worded(self.kind.value)

    def worded(self, sentence: str) -> str:
        return _Wording().format(sentence, **self.fields)


def name_listing(items: Sequence[object], most: int | None = None) -> str:
    """With semicolons if there are names such as "Lee, Sam", which commas would run together."""
    names = [str(item) for item in items]
    if most and len(names) > most:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return "; ".join(names) if any("," in name for name in names) else listing(names)


_STYLES: dict[str, Callable[[Any], str]] = {
    "students": lambda number: count(number, "student"),
    "marks": lambda number: count(number, "mark"),
    "score": lambda score: "no mark" if score is None else f"{score:g}",
    "all": name_listing,
    "few": lambda names: name_listing(names, most=10),
    "and": listing,
    "or": lambda names: listing(names, "or"),
    "files": lambda paths: shortened(listing(paths), 300),
    "lines": lambda rows: "".join(f"\n  {row}" for row in rows),
}


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        style = _STYLES.get(format_spec)
        return style(value) if style else format(value, format_spec)
