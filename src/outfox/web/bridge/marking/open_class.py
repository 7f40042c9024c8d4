"""The class that the teacher has open: `mark_class`, and what it last gave."""

import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from outfox import bundle
from outfox.errors import InputError
from outfox.marking import class_list, journal, summary
from outfox.marking.adjustments import applying, table
from outfox.marking.class_list import ClassList
from outfox.marking.marks import Mark
from outfox.marking.notices import Notice
from outfox.marking.whole_class import mark_class
from outfox.web.bridge import Json
from outfox.web.bridge.marking import views, wording
from outfox.web.bridge.marking.kept_request import SAVED_ASSIGNMENT, KeptRequest
from outfox.web.bridge.marking.runner import PageRunner, Unfinished

_UNFINISHED = "Some of this class's programs are not marked yet. Go on with the marking first."
_NOBODY = 'This class has no student "{label}" any more.'
_NO_CLASS = (
    "This folder's marking was stopped before it was over. To go on with it, give the students' "
    "work too."
)
_NO_FILE = "This class has no {name}."


class OpenClass:
    def __init__(self, root: Path) -> None:
        kept = KeptRequest.read(root)
        self._request = kept.for_marking(root)
        self._exercise, self._out = self._request.exercise, self._request.out
        self._name = kept.name or self._exercise.title
        self._runner = PageRunner(root / "results")
        self._marks: list[Mark] = []  # empty until all are marked
        self._notices: list[Notice] = []
        self._students = 0
        self._is_written = False  # whether the files show every adjustment

    def advance(self, again: bool = False) -> Json:
        """The "view", or the keys of the programs that are "unmarked"."""
        if again:
            for file in self._runner.spoilt():
                file.unlink()
        if again or (self._marks and not self._is_written):
            self._mark()
        self._catch_up()
        if self._marks:
            return {"view": self._view()}
        notices = wording.notices(self._notices)
        return {
            "unmarked": list(self._runner.unmarked),
            "total": self._students,
            "notices": notices,
        }

    def judge(self, key: str, ending: Json | None) -> Json:
        self._catch_up()
        return {"job": self._runner.judge(key, ending)}

    def student(self, label: str) -> Json:
        mark = self._mark_of(label)
        with journal.opened(self._out, self._exercise.id) as kept:
            members = [
                each for each in class_list.remembered(kept.remembered) if each.label == label
            ]
            work = ClassList(self._exercise, kept, members).work_of(label) if members else None
        return views.student(mark, work)

    def adjust(self, label: str, cells: Mapping[str, str]) -> Json:
        """Writes only adjustments.csv. The other files wait until they are asked for."""
        mark, before = self._mark_of(label), self._marks
        try:
            applying.adjust(self._exercise, self._out, mark, cells)
        except InputError as error:
            raise InputError(error.cause) from None  # the teacher sees no file, and no line
        with journal.opened(self._out, self._exercise.id) as kept:
            members = class_list.remembered(kept.remembered)
            adjustments = applying.Adjustments(kept, self._exercise, members)
        if not members:  # the download was taken for a mistake, so the folder has no class
            self._mark()
            return self._view()
        by_label = {each.label: adjustments.of(each) for each in members}
        self._marks = [replace(each, adjustment=by_label[each.label]) for each in before]
        self._is_written = False
        self._notices = [
            *(each for each in self._notices if each.kind in wording.OF_THE_DOWNLOAD),
            *summary.of_marks(self._marks),
            *adjustments.notices(self._marks),
            *(each for each in self._notices if each.kind in wording.OF_THE_FILES),
        ]
        return self._view()

    def download(self, target: Path, name: str | None) -> Json:
        if not self._is_written:
            self._mark()
        if name is None:
            files = bundle.files_under(self._out)
            files.pop(journal.LOCK, None)
            files[SAVED_ASSIGNMENT] = self._assignment_text().encode(errors="replace")
            target.write_bytes(bundle.zipped(files))
        elif name in self._files():
            shutil.copyfile(self._out / name, target)
        else:
            raise InputError(_NO_FILE.format(name=name) if self._marks else _UNFINISHED)
        return {"name": name or f"{self._name} marks.zip"}

    def summary(self) -> Json:
        return {
            "name": self._name,
            "title": self._exercise.title,
            "students": self._students,
            "waiting": sum(bool(each.waits) for each in self._marks),
            "finished": bool(self._marks),
        }

    def _assignment_text(self) -> str:
        exercise = self._exercise
        return exercise.assignment_text if exercise.assignment_files else json.dumps(exercise.id)

    def _catch_up(self) -> None:
        if not (self._marks or self._runner.unmarked):
            self._mark()

    def _mark(self) -> None:
        def count(done: int, total: int) -> None:
            if not total:
                raise InputError(_NO_CLASS)
            self._students = total

        self._marks, self._notices = [], []
        if (written := self._out / table.NAME).exists():
            written.touch()  # files have no dates here, so no workbook may seem to be newer
        with suppress(Unfinished):
            self._marks = mark_class(self._request, self._runner, count, self._notices.append).marks
        self._is_written = bool(self._marks)

    def _mark_of(self, label: str) -> Mark:
        self._catch_up()
        for mark in self._marks:
            if mark.label == label:
                return mark
        raise InputError(_NOBODY.format(label=label) if self._marks else _UNFINISHED)

    def _files(self) -> list[str]:
        files = (each for each in self._out.iterdir() if each.is_file() and self._marks)
        return sorted({each.name for each in files} - {journal.NAME, journal.LOCK})

    def _view(self) -> Json:
        return views.whole_class(self._exercise, self._marks) | {
            "name": self._name,
            "files": self._files(),
            "notices": wording.notices(self._notices),
        }
