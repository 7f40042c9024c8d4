"""Writes a class's files into the folder of marks, and says where they are."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from outfox.exercises.exercise import Exercise
from outfox.exercises.student_files import StudentFiles
from outfox.marking.adjustments import table
from outfox.marking.exports import canvas_feedback, feedback, files
from outfox.marking.exports.report import report_html
from outfox.marking.journal import Journal
from outfox.marking.marks import Mark
from outfox.marking.notices import Kind, Notice
from outfox.marking.similarity.pairs import Pair

GRADES, GRADES_JSON, _JUNIT, _REPORT = "grades.csv", "grades.json", "junit.xml", "report.html"
OUTPUTS = [GRADES, GRADES_JSON, _JUNIT, _REPORT, feedback.ZIP]


@dataclass(frozen=True)
class Writer:
    journal: Journal
    exercise: Exercise
    marks: Sequence[Mark]
    work_of: Callable[[str], StudentFiles | None]  # by label

    def write_marks(self, pairs: Sequence[Pair]) -> list[Notice]:
        journal, marks = self.journal, self.marks
        grades = journal.write(GRADES, files.grades_csv(marks))
        journal.write(GRADES_JSON, files.grades_json(marks))
        journal.write(_JUNIT, files.junit_xml(marks))
        report = journal.write(_REPORT, report_html(self.exercise, marks, self.work_of, pairs))
        return [
            Kind.REPORT(report=report, path=grades),
            Kind.HOW_TO_ADJUST(path=journal.folder / table.NAME),
        ]

    def write_feedback(self, old_pages: Mapping[str, str]) -> list[Notice]:
        """`old_pages` has the label of each page that is to stay as it is."""
        names = feedback.page_names([mark.label for mark in self.marks])
        # First, since where case is ignored a renamed student's old page is also their new one.
        self.journal.remove_others(feedback.FOLDER, keep=[*names.values(), *old_pages])
        edited = self.journal.write_all(
            (names[mark.label], feedback.page(self.exercise, mark, self.work_of(mark.label)))
            for mark in self.marks
            if old_pages.get(names[mark.label]) != mark.label
        )
        pages = Kind.PAGES(path=self.journal.folder / feedback.FOLDER)
        return [pages, *Kind.EDITED_PAGES.if_any(paths=edited), *self._write_zip(names)]

    def _write_zip(self, page_names: Mapping[str, str]) -> list[Notice]:
        """For Moodle or Canvas, whichever the work came from."""
        journal, exercise, marks = self.journal, self.exercise, self.marks

        def entry(mark: Mark) -> tuple[str, bytes]:
            page = journal.folder / page_names[mark.label]
            if upload := canvas_feedback.upload_answered(mark):
                return canvas_feedback.entry(exercise, mark, upload, self.work_of(mark.label), page)
            return feedback.moodle_entry(mark.student.moodle_prefix, page)

        for_moodle = [mark for mark in marks if mark.student.moodle_prefix]
        returned = for_moodle or list(filter(canvas_feedback.upload_answered, marks))
        if not returned:
            journal.remove(feedback.ZIP)
            is_moodle = any(mark.student.site == "moodle" for mark in marks)
            return [Kind.FEEDBACK_ZIP_NEEDS_WORKSHEET()] if is_moodle else []
        path = journal.write(feedback.ZIP, feedback.zipped(map(entry, returned)))
        labels = {mark.label for mark in returned}
        left_out = [mark.name for mark in marks if mark.label not in labels]
        how = Kind.FEEDBACK_ZIP if for_moodle else Kind.CANVAS_FEEDBACK_ZIP
        waiting = sum(mark.score is None for mark in returned)
        too_soon = [Kind.FEEDBACK_TOO_SOON(number=waiting)] if waiting else []
        return [how(path=path), *too_soon, *Kind.NOT_IN_FEEDBACK_ZIP.if_any(students=left_out)]
